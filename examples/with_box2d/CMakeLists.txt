find_package(Box2D QUIET)
if(NOT Box2D_FOUND)
    message(STATUS "Box2D 2.4 was not found, so the example with_box2d is left out")
    return()
endif()

rondo_add_game(with_box2d SOURCES main.cpp)
target_link_libraries(with_box2d PRIVATE Box2D::box2d)
