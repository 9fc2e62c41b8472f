# What a cross build takes from the host: the libraries that compile from headers, and the cooker.

if(RONDO_HOST_TOOL)
    add_executable(rondo::tool IMPORTED GLOBAL)
    set_target_properties(rondo::tool PROPERTIES IMPORTED_LOCATION ${RONDO_HOST_TOOL})
endif()

block()
    # Links to them alone, since the host's include folder also has headers that are wrong for the target.
    set(links ${CMAKE_CURRENT_BINARY_DIR}/host_headers)
    file(MAKE_DIRECTORY ${links})
    foreach(header boost/pfr.hpp fmt/format-inl.h nlohmann/json.hpp xxhash.h)
        string(REGEX MATCH "^[^/]+" name ${header})
        find_path(RONDO_HOST_${name} ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        mark_as_advanced(RONDO_HOST_${name})
        file(CREATE_LINK ${RONDO_HOST_${name}}/${name} ${links}/${name} SYMBOLIC)
    endforeach()
    set(BoostPFR_INCLUDE_DIR ${links} CACHE INTERNAL "")
    set(xxHash_INCLUDE_DIR ${links} CACHE INTERNAL "")

    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED GLOBAL)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${links})

    # Compiled once: with FMT_HEADER_ONLY, every file of a game would take all of {fmt}.
    configure_file(${CMAKE_CURRENT_LIST_DIR}/fmt.cpp.in fmt.cpp COPYONLY)
    add_library(rondo_fmt STATIC ${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp)
    add_library(fmt::fmt ALIAS rondo_fmt)
    target_compile_features(rondo_fmt PUBLIC cxx_std_23)
    target_compile_definitions(rondo_fmt PUBLIC FMT_USE_LOCALE=0)
    target_include_directories(rondo_fmt SYSTEM PUBLIC ${links})

    set(packages fmt nlohmann_json)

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
