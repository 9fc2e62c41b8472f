# The folder NAME makes the program bench_NAME, which `./dev bench NAME` runs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

add_library(bench_support STATIC support/report.cpp)
target_include_directories(bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_support PUBLIC rondo::sim)

rondo_add_folders(.)
