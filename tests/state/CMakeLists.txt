rondo_add_tests(
    state
    SOURCES chunked_test.cpp delta_test.cpp document_test.cpp enum_test.cpp hash_test.cpp migration_test.cpp pack_test.cpp
            projection_test.cpp random_edit_test.cpp width_test.cpp
    LIBRARIES rapidcheck)
