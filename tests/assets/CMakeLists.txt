rondo_add_tests(assets SOURCES pak_test.cpp)
