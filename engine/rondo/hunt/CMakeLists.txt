# The search of `rondo hunt`. Only a game that is built for it links this, and only Linux has what it needs.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(rondo_hunt STATIC)
add_library(rondo::hunt ALIAS rondo_hunt)
set_target_properties(rondo_hunt PROPERTIES UNITY_BUILD_MODE GROUP)
target_link_libraries(rondo_hunt PUBLIC rondo::app PRIVATE rondo_devtools rondo_platform)
target_compile_definitions(rondo_hunt INTERFACE RONDO_HAS_HUNT)

# The conditions are a group apart, so that their fuzzer does not link the hooks that libFuzzer has too.
function(rondo_add_hunt_group group)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(rondo_hunt PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()
rondo_add_hunt_group(reach reach)
rondo_add_hunt_group(search play search)
rondo_add_hunt_group(findings . findings ../app/hunt ../platform/posix/sandbox)
