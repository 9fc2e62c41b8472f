if(NOT RONDO_INSPECTOR)
    message(STATUS "Leaving out the tests of the inspector, since RONDO_INSPECTOR is off")
    return()
endif()

add_executable(inspected inspected.cpp)
target_link_libraries(inspected PRIVATE rondo::app)
target_compile_options(inspected PRIVATE ${rondo_unoptimised})
rondo_add_inspector(inspected)

# It lies beside `inspected`, and so beside the panels.
rondo_add_tests(
    inspector
    SOURCES inspector_test.cpp window_test.cpp
    LIBRARIES rondo::inspector rondo_platform rondo_render
    DEPENDS inspected
    DEFINES INSPECTED="$<TARGET_FILE:inspected>" BUILD_DIR="${CMAKE_BINARY_DIR}")
