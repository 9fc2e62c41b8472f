rondo_add_tests(app SOURCES engine_test.cpp pacing_test.cpp LIBRARIES rondo::app rondo_platform rapidcheck)
