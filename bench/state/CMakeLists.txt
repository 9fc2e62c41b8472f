if(NOT RONDO_GAMES)
    message(STATUS "Leaving out bench_state, which plays Arena, since RONDO_GAMES is off")
    return()
endif()

add_executable(bench_state main.cpp large_states.cpp)
target_link_libraries(bench_state PRIVATE bench_support arena_game rondo::app rondo_platform rondo_render)
target_compile_definitions(bench_state PRIVATE ARENA_PAK="${CMAKE_BINARY_DIR}/games/arena/assets.pak"
                                               BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(bench_state arena_assets)
