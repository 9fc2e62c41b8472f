if(EMSCRIPTEN AND NOT RONDO_SIM_ONLY)
    file(GLOB sources CONFIGURE_DEPENDS *_mapper.cpp folder_names.cpp web/*.cpp)
    add_library(rondo_platform STATIC ${sources})
    target_link_libraries(rondo_platform PUBLIC rondo::sim)
    return()
endif()

# Files, bindings and the interfaces need no library, so that tests reach them through rondo::sim.
rondo_add_sources(rondo_sim)
if(RONDO_SIM_ONLY)
    return()
endif()

find_package(SDL3 REQUIRED GLOBAL)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS sdl/*.cpp headless/*.cpp)
add_library(rondo_platform STATIC ${sources})
target_link_libraries(rondo_platform PUBLIC rondo::sim PRIVATE SDL3::SDL3)
