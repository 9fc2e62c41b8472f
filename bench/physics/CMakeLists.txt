add_executable(bench_physics)
rondo_add_sources(bench_physics)
target_link_libraries(bench_physics PRIVATE bench_support)

find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
    target_link_libraries(bench_physics PRIVATE box2d::box2d)
    target_compile_definitions(bench_physics PRIVATE BENCH_HAS_BOX2D)
endif()
