rondo_add_tests(drawing SOURCES painter_test.cpp)
