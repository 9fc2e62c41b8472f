add_executable(bench_assets main.cpp)
target_link_libraries(bench_assets PRIVATE bench_support rondo::app rondo_platform rondo_render arena_game)
target_compile_definitions(
    bench_assets PRIVATE RONDO="$<TARGET_FILE:rondo_tool>" ARENA_PAK="${CMAKE_BINARY_DIR}/games/arena/assets.pak")
add_dependencies(bench_assets arena_assets rondo_tool)
