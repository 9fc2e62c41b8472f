if(NOT RONDO_GAMES)
    message(STATUS "Leaving out the tests of Lantern, since RONDO_GAMES is off")
    return()
endif()

rondo_add_tests(
    lantern
    SOURCES devices_test.cpp lettering_test.cpp moving_test.cpp old_saves_test.cpp rewinding_test.cpp seats_test.cpp
            story_test.cpp
    LIBRARIES lantern_bot rondo::app rondo_platform rondo_render
    DEPENDS lantern
    DEFINES LANTERN="$<TARGET_FILE:lantern>" LANTERN_PAK="$<TARGET_FILE_DIR:lantern>/assets.pak"
            LANTERN_SOURCE="${PROJECT_SOURCE_DIR}/games/lantern")

rondo_add_replay_tests(lantern ${PROJECT_SOURCE_DIR}/games/lantern/replays)
