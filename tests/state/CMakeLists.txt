rondo_add_tests(state SOURCES document_test.cpp hash_test.cpp migration_test.cpp pack_test.cpp LIBRARIES rapidcheck)
