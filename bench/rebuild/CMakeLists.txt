add_executable(bench_rebuild main.cpp)
target_link_libraries(bench_rebuild PRIVATE bench_support rondo_platform)
target_compile_options(bench_rebuild PRIVATE ${rondo_unoptimised})
target_compile_definitions(bench_rebuild PRIVATE RONDO="$<TARGET_FILE:rondo_tool>" GAME_DIR="${CMAKE_CURRENT_SOURCE_DIR}/game")
add_dependencies(bench_rebuild rondo_installed)

# The benchmark builds this in a project of its own. It is here for clang-tidy.
add_library(bench_rebuild_game OBJECT game/main.cpp)
target_link_libraries(bench_rebuild_game PRIVATE rondo::app)
