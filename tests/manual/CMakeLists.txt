add_library(cheatsheet OBJECT cheatsheet.cpp)
target_link_libraries(cheatsheet PRIVATE rondo::app)
target_compile_options(
    cheatsheet
    PRIVATE ${rondo_unoptimised}
            "$<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused;-Wno-unused-result;-Wno-unused-value;-Wno-unused-parameter>")

foreach(guide from_love from_raylib)
    add_library(${guide} OBJECT ${guide}.cpp)
    target_link_libraries(${guide} PRIVATE rondo::app)
    target_compile_options(${guide} PRIVATE ${rondo_unoptimised})
endforeach()

rondo_add_tests(
    manual
    SOURCES manual_test.cpp patching_test.cpp
    LIBRARIES rondo_cook rondo_render
    DEPENDS cheatsheet from_love from_raylib
    DEFINES SOURCE_DIR="${PROJECT_SOURCE_DIR}")
