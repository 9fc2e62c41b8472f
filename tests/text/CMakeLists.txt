# It has Arabic, Hebrew, ligatures and combining marks.
find_file(RONDO_TEST_WIDE_FONT DejaVuSans.ttf PATH_SUFFIXES ../fonts share/fonts/truetype/dejavu REQUIRED)

rondo_add_tests(
    text
    SOURCES edit_test.cpp layout_test.cpp marks_test.cpp translators_test.cpp
    LIBRARIES rondo_cook rondo_platform rondo_render
    DEPENDS rondo_tool
    DEFINES WIDE_FONT="${RONDO_TEST_WIDE_FONT}" RONDO="$<TARGET_FILE:rondo_tool>"
            RUSSIAN_PO="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds/po/russian.po")

# The program of `./dev check text`.
add_executable(text_conformance EXCLUDE_FROM_ALL conformance.cpp)
target_link_libraries(text_conformance PRIVATE test_support rondo_cook)
rondo_compile_as_test(text_conformance)
