add_library(test_studio STATIC studio.cpp)
target_link_libraries(test_studio PUBLIC test_support rondo_render rondo_cook_pictures)
target_compile_options(test_studio PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

rondo_add_tests(render SOURCES sprite_test.cpp shape_test.cpp LIBRARIES test_studio)
