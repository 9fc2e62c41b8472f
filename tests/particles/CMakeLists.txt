rondo_add_tests(particles SOURCES particles_test.cpp)
