add_executable(bench_ui main.cpp)
target_link_libraries(bench_ui PRIVATE bench_support rondo::sim)
