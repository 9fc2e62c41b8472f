add_executable(bench_text main.cpp)
target_link_libraries(bench_text PRIVATE bench_support rondo::sim)
target_compile_definitions(bench_text PRIVATE TEXT_PAK="${CMAKE_BINARY_DIR}/games/text/assets.pak")
add_dependencies(bench_text text_assets)
