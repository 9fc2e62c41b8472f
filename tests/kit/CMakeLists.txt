rondo_add_tests(kit SOURCES camera_test.cpp menu_test.cpp question_test.cpp sequence_test.cpp)
