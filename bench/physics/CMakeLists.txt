find_package(Box2D QUIET)
if(NOT Box2D_FOUND)
    add_custom_target(
        bench_physics
        COMMAND ${CMAKE_COMMAND} -E echo
                "error: the physics benchmark needs Box2D 2.4; install it (Debian, Ubuntu: sudo apt-get install libbox2d-dev) and run this again"
        # So that the next build configures again, and finds it.
        COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_BINARY_DIR}/CMakeCache.txt
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
    return()
endif()

add_executable(bench_physics main.cpp box2d_peer.cpp limit.cpp scenes.cpp)
target_link_libraries(bench_physics PRIVATE bench_support Box2D::box2d)
