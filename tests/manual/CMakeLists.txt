add_library(cheatsheet OBJECT cheatsheet.cpp)
target_link_libraries(cheatsheet PRIVATE rondo::app)
target_compile_options(
    cheatsheet
    PRIVATE ${rondo_unoptimised}
            "$<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused;-Wno-unused-result;-Wno-unused-value;-Wno-unused-parameter>")

rondo_add_tests(manual SOURCES manual_test.cpp DEPENDS cheatsheet DEFINES SOURCE_DIR="${PROJECT_SOURCE_DIR}")
