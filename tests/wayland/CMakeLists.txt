# The program of `./dev check wayland`. It needs Weston and a driver that draws there, so its cases are no CTest cases.
set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)

add_executable(wayland_test wayland_test.cpp)
target_link_libraries(wayland_test PRIVATE test_support rondo_platform rondo_render SDL3::SDL3 GTest::gtest_main)
rondo_compile_as_test(wayland_test)
