find_package(zstd REQUIRED)

rondo_add_tests(
    maps
    SOURCES map_fixture.cpp collision_test.cpp drawing_test.cpp edits_test.cpp ldtk_test.cpp refusal_test.cpp
            tiled_project_test.cpp tiled_test.cpp
    LIBRARIES test_studio rondo_cook Deflate::deflate zstd::libzstd
    DEPENDS rondo_tool
    DEFINES RONDO_TOOL="$<TARGET_FILE:rondo_tool>")
