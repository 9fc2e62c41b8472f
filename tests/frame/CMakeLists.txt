rondo_add_tests(frame SOURCES view_test.cpp LIBRARIES rapidcheck)
