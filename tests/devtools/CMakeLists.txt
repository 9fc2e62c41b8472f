rondo_add_tests(devtools SOURCES devtools_test.cpp LIBRARIES rondo_devtools)
