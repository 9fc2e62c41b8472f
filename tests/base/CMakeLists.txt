rondo_add_tests(base SOURCES math_test.cpp parse_test.cpp pool_test.cpp rng_test.cpp values_test.cpp)
