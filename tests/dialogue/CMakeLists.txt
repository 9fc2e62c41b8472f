rondo_add_tests(
    dialogue
    SOURCES box_test.cpp cooking_test.cpp language_test.cpp mistakes_test.cpp online_test.cpp runner_test.cpp
            talk_test.cpp
    LIBRARIES net_party rondo_cook rondo_render
    DEPENDS rondo_tool
    DEFINES RONDO="$<TARGET_FILE:rondo_tool>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
