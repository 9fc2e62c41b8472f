if(NOT TARGET rondo_hunt)
    message(STATUS "Leaving out the tests of `rondo hunt`, which needs Linux")
    return()
endif()

add_subdirectory(planted)
rondo_add_tests(
    hunt
    SOURCES archive_test.cpp command_test.cpp condition_test.cpp fields_test.cpp hunt_test.cpp script_test.cpp
    LIBRARIES rondo::hunt
    DEPENDS planted rondo_tool
    DEFINES PLANTED="$<TARGET_FILE:planted>" RONDO="$<TARGET_FILE:rondo_tool>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
