# The program of `./dev check package`. It needs an installation, so its cases are no CTest cases.
set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)

add_executable(package_test check_test.cpp install_test.cpp live_edit_test.cpp ship_test.cpp user.cpp windows_test.cpp)
target_link_libraries(package_test PRIVATE test_support rondo_cook_pictures GTest::gtest_main)
target_compile_definitions(package_test PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
rondo_compile_as_test(package_test)

# The check builds these in projects of their own. They are here for clang-tidy.
add_library(package_samples OBJECT tutorial/game_test.cpp tutorial/main.cpp tutorial/online.cpp
                                   ${PROJECT_SOURCE_DIR}/template/tests/game_test.cpp)
target_include_directories(package_samples PRIVATE ${PROJECT_SOURCE_DIR}/examples/catch)
target_link_libraries(package_samples PRIVATE rondo::app)
