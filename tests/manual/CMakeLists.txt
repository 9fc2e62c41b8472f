add_library(cheatsheet OBJECT cheatsheet.cpp)
target_link_libraries(cheatsheet PRIVATE rondo::app)
target_compile_options(
    cheatsheet
    PRIVATE ${rondo_unoptimised}
            "$<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused;-Wno-unused-result;-Wno-unused-value;-Wno-unused-parameter>")

add_library(guide_games OBJECT from_love.cpp from_raylib.cpp)
target_link_libraries(guide_games PRIVATE rondo::app)
target_compile_options(guide_games PRIVATE ${rondo_unoptimised})

rondo_add_tests(
    manual
    SOURCES manual_test.cpp patching_test.cpp
    LIBRARIES rondo_cook rondo_render
    DEPENDS cheatsheet guide_games
    DEFINES SOURCE_DIR="${PROJECT_SOURCE_DIR}")
