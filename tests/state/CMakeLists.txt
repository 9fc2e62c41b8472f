rondo_add_tests(state SOURCES document_test.cpp hash_test.cpp)
