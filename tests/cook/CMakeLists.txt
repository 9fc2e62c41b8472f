rondo_add_tests(
    cook
    SOURCES cook_test.cpp
    DEPENDS rondo_tool
    DEFINES RONDO="$<TARGET_FILE:rondo_tool>" SOURCE_DIR="${PROJECT_SOURCE_DIR}" CMAKE="${CMAKE_COMMAND}")
