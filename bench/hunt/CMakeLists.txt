if(NOT TARGET rondo_hunt OR NOT RONDO_GAMES)
    message(STATUS "Leaving out bench_hunt, which needs Linux and Rondo's games")
    return()
endif()

add_executable(bench_hunt main.cpp)
target_link_libraries(bench_hunt PRIVATE bench_support rondo_platform)
target_compile_options(bench_hunt PRIVATE ${rondo_unoptimised})
target_compile_definitions(bench_hunt PRIVATE RONDO="$<TARGET_FILE:rondo_tool>" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(bench_hunt rondo_installed)
