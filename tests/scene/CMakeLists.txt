rondo_add_tests(scene SOURCES entities_test.cpp local_scene_test.cpp manual_test.cpp runner_test.cpp seat_test.cpp stack_test.cpp time_test.cpp LIBRARIES rapidcheck)
