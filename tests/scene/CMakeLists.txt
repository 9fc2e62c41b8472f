rondo_add_tests(scene SOURCES entities_test.cpp manual_test.cpp stack_test.cpp time_test.cpp LIBRARIES rapidcheck)
