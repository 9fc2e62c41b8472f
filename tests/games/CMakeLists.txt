if(NOT RONDO_GAMES)
    message(STATUS "Leaving out the tests of the games and examples, since RONDO_GAMES is off")
    return()
endif()

rondo_add_tests(
    games
    SOURCES arena_test.cpp command_line_test.cpp replay_test.cpp window_test.cpp
    LIBRARIES arena_game rondo_render rondo_cook_pictures
    DEPENDS rondo_programs
    DEFINES BUILD_DIR="${CMAKE_BINARY_DIR}")

rondo_add_replay_tests(arena ${PROJECT_SOURCE_DIR}/games/arena/replays)
