rondo_add_tests(drawing SOURCES calls_test.cpp painter_test.cpp)
