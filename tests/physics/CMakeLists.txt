rondo_add_tests(physics SOURCES contacts_test.cpp)
