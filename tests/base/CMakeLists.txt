rondo_add_tests(base SOURCES compact_sort_test.cpp math_h_test.cpp math_test.cpp parse_test.cpp pool_test.cpp rng_test.cpp values_test.cpp)
set_source_files_properties(math_h_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
