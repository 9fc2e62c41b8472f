# What a cross build takes from the host: the libraries that compile from headers, and the cooker.

if(RONDO_HOST_TOOL)
    add_executable(rondo::tool IMPORTED GLOBAL)
    set_target_properties(rondo::tool PROPERTIES IMPORTED_LOCATION ${RONDO_HOST_TOOL})
endif()

block()
    # Links to them alone, since the host's include folder also has headers that are wrong for the target.
    set(links ${CMAKE_CURRENT_BINARY_DIR}/host_headers)
    file(MAKE_DIRECTORY ${links})
    set(headers boost/pfr.hpp fmt/format-inl.h nlohmann/json.hpp xxhash.h)
    set(header_packages BoostPFR xxHash)
    set(packages fmt nlohmann_json)
    if(NOT EMSCRIPTEN AND NOT RONDO_SIM_ONLY)
        list(APPEND headers CLI/CLI.hpp EGL/egl.h GLES3/gl3.h KHR/khrplatform.h vk_mem_alloc.h
             vk_video/vulkan_video_codecs_common.h vulkan/vulkan_core.h)
        list(APPEND header_packages BoostBeast GlesHeaders VulkanHeaders VulkanMemoryAllocator)
        list(APPEND packages cli11)
        add_library(CLI11::CLI11 INTERFACE IMPORTED GLOBAL)
        target_include_directories(CLI11::CLI11 INTERFACE ${links})
    endif()
    foreach(header IN LISTS headers)
        string(REGEX MATCH "^[^/]+" name ${header})
        find_path(RONDO_HOST_${name} ${header} PATHS /usr/include PATH_SUFFIXES vma NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        mark_as_advanced(RONDO_HOST_${name})
        file(CREATE_LINK ${RONDO_HOST_${name}}/${name} ${links}/${name} SYMBOLIC)
    endforeach()
    foreach(package IN LISTS header_packages)
        set(${package}_INCLUDE_DIR ${links} CACHE INTERNAL "")
    endforeach()

    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED GLOBAL)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${links})

    # Compiled once: with FMT_HEADER_ONLY, every file of a game would take all of {fmt}.
    configure_file(${CMAKE_CURRENT_LIST_DIR}/fmt.cpp.in fmt.cpp COPYONLY)
    add_library(rondo_fmt STATIC ${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp)
    add_library(fmt::fmt ALIAS rondo_fmt)
    target_compile_features(rondo_fmt PUBLIC cxx_std_23)
    target_compile_definitions(rondo_fmt PUBLIC FMT_USE_LOCALE=0)
    target_include_directories(rondo_fmt SYSTEM PUBLIC ${links})

    # Only an example wants EnTT.
    find_path(RONDO_HOST_entt entt/entt.hpp PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
    mark_as_advanced(RONDO_HOST_entt)
    if(RONDO_GAMES AND RONDO_HOST_entt)
        file(CREATE_LINK ${RONDO_HOST_entt}/entt ${links}/entt SYMBOLIC)
        add_library(EnTT::EnTT INTERFACE IMPORTED GLOBAL)
        target_include_directories(EnTT::EnTT INTERFACE ${links})
        list(APPEND packages entt)
    endif()

    # So that `find_package` is content with the targets above.
    foreach(package IN LISTS packages)
        file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
        file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
    endforeach()
endblock()
