find_file(RONDO_TEST_FONT Inconsolata-Regular.ttf PATH_SUFFIXES ../fonts share/fonts/truetype/inconsolata REQUIRED)

rondo_add_tests(
    cooker
    SOURCES cooker_test.cpp file_watcher_test.cpp references_test.cpp renamed_saves_test.cpp renames_test.cpp
            sounds_test.cpp strings_test.cpp tables_test.cpp
    LIBRARIES rondo_cook rondo_render SndFile::sndfile
    DEFINES FONT="${RONDO_TEST_FONT}")
