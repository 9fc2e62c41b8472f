# The CMake package, for the build folder and for `cmake --install`; and the archive that CPack makes.
#
#   bin/rondo           the command
#   include/, lib/      the headers and the static libraries; in lib/rondo/, what the command needs
#   lib/cmake/rondo/    the package
#   share/rondo/        sources: of the engine, to build it for the browser; of a new project; and of the manual

include(CMakePackageConfigHelpers)

set(exported app audio devtools link mixer platform render sim tool)
if(RONDO_INSPECTOR)
    list(APPEND exported inspector panels)
endif()
if(TARGET rondo_hunt)
    list(APPEND exported hunt)
endif()
foreach(name IN LISTS exported)
    set_target_properties(rondo_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
list(TRANSFORM exported PREPEND rondo_)

# These end up in what players get.
rondo_use_relative_paths(rondo_app rondo_audio rondo_devtools rondo_link rondo_mixer rondo_platform rondo_render rondo_sim)

# All that `./dev build` builds.
add_custom_target(rondo_programs)
add_dependencies(rondo_programs rondo_installed)
if(RONDO_GAMES)
    add_dependencies(rondo_programs rondo_games)
endif()
# All that is installed.
add_custom_target(rondo_installed)
add_dependencies(rondo_installed ${exported})

set(package lib/cmake/rondo)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME rondo)
write_basic_package_version_file(${package}/rondoConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

# The build folder is laid out as an installation is, and only notes where the sources are.
export(TARGETS ${exported} NAMESPACE rondo:: FILE ${package}/rondoTargets.cmake)
configure_file(cmake/rondoConfig.cmake ${package}/rondoConfig.cmake COPYONLY)
file(CONFIGURE OUTPUT ${package}/checkout.txt CONTENT "@PROJECT_SOURCE_DIR@" @ONLY)

set_target_properties(rondo_tool PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@executable_path,$ORIGIN>/../lib/rondo)
rondo_search_toolchain_first(rondo_tool)
set_target_properties(${exported} PROPERTIES INSTALL_REMOVE_ENVIRONMENT_RPATH ON)
install(TARGETS ${exported} EXPORT rondo RUNTIME DESTINATION bin ARCHIVE DESTINATION lib LIBRARY DESTINATION lib/rondo
        INCLUDES DESTINATION include)
install(EXPORT rondo NAMESPACE rondo:: FILE rondoTargets.cmake DESTINATION ${package})
install(FILES cmake/rondoConfig.cmake ${PROJECT_BINARY_DIR}/${package}/rondoConfigVersion.cmake DESTINATION ${package})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package}/licences DESTINATION ${package})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package}/licences DESTINATION share/rondo)
install(DIRECTORY engine/rondo DESTINATION include FILES_MATCHING PATTERN *.hpp PATTERN shaders EXCLUDE)
install(DIRECTORY cmake cross docs engine examples template web DESTINATION share/rondo)
install(FILES CHANGELOG.md CMakeLists.txt CONTRIBUTING.md environment.yml LICENSE README.md DESTINATION share/rondo)
install(DIRECTORY games DESTINATION share/rondo FILES_MATCHING PATTERN README.md REGEX "/(art|assets|replays|src|tests)$" EXCLUDE)
install(FILES scripts/toolchain.sh scripts/windows.sh DESTINATION share/rondo/scripts)
install(PROGRAMS scripts/with_toolchain.sh DESTINATION share/rondo/scripts)
rondo_install_bundle(
    rondo $<TARGET_FILE:rondo_tool> $<IF:$<PLATFORM_ID:Windows>,bin,lib/rondo> share/rondo/licences
    boost/pfr.hpp CLI/CLI.hpp nlohmann/json.hpp vk_mem_alloc.h xxhash.h)

set(CPACK_PACKAGE_NAME rondo)
string(TOLOWER rondo-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
endif()
include(CPack)
