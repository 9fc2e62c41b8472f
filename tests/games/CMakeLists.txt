if(NOT RONDO_GAMES)
    message(STATUS "Leaving out the tests of the games and examples, since RONDO_GAMES is off")
    return()
endif()

rondo_add_tests(
    games
    SOURCES arena_test.cpp command_line_test.cpp window_test.cpp ../render/x_server.cpp
    LIBRARIES arena_game rondo_render rondo_cook_pictures
    DEPENDS rondo_programs
    DEFINES BUILD_DIR="${CMAKE_BINARY_DIR}")
