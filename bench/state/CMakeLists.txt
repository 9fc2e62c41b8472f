if(NOT RONDO_GAMES)
    message(STATUS "Leaving out bench_state, which plays Arena, since RONDO_GAMES is off")
    return()
endif()

add_executable(bench_state main.cpp)
target_link_libraries(bench_state PRIVATE bench_support arena_game)
target_compile_definitions(bench_state PRIVATE ARENA_PAK="${CMAKE_BINARY_DIR}/games/arena/assets.pak")
add_dependencies(bench_state arena_assets)
