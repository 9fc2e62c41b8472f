if(NOT RONDO_GAMES)
    message(STATUS "Leaving out the tests of the games and examples, since RONDO_GAMES is off")
    return()
endif()

add_library(arena_soak_watch STATIC soak.cpp)
target_link_libraries(arena_soak_watch PUBLIC arena_game)

# It takes about a minute, so it is a program and not a test.
find_package(Threads REQUIRED)
add_executable(arena_soak soak_main.cpp)
target_link_libraries(arena_soak PRIVATE arena_soak_watch Threads::Threads)
target_compile_definitions(arena_soak PRIVATE ARENA_PAK="${CMAKE_BINARY_DIR}/games/arena/assets.pak")
set_target_properties(arena_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_dependencies(arena_soak arena_assets)

rondo_add_tests(
    games
    SOURCES arena_test.cpp command_line_test.cpp devices_test.cpp online_test.cpp replay_test.cpp rollback_test.cpp
            seats_test.cpp window_test.cpp
    LIBRARIES arena_soak_watch rondo::app rondo_platform rondo_render rondo_cook_pictures
    DEPENDS rondo_programs
    DEFINES BUILD_DIR="${CMAKE_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")

rondo_add_tests(blocks SOURCES blocks_test.cpp LIBRARIES rondo::app)

rondo_add_replay_tests(arena ${PROJECT_SOURCE_DIR}/games/arena/replays)
