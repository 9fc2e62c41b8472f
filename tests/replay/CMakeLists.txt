# A game with no line of code for recordings or saves, and a flag for each way in which a game goes wrong.
if(NOT WIN32)
    add_executable(stranger stranger.cpp)
    target_link_libraries(stranger PRIVATE rondo::app)
    target_compile_options(stranger PRIVATE ${rondo_unoptimised})
endif()

rondo_add_tests(
    replay
    SOURCES edited_game_test.cpp large_world_test.cpp playback_test.cpp
            recording_test.cpp rewind_test.cpp save_test.cpp timeline_test.cpp
    LIBRARIES rondo::app rondo_platform rondo_render rapidcheck
    HOST_SOURCES crash_test.cpp fixture_test.cpp flags_test.cpp kit_fixture_test.cpp
    HOST_DEPENDS stranger rondo_tool
    HOST_DEFINES STRANGER="$<TARGET_FILE:stranger>" RONDO_TOOL="$<TARGET_FILE:rondo_tool>"
                 FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
