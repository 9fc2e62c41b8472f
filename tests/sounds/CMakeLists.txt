rondo_add_tests(sounds SOURCES importer_test.cpp LIBRARIES rondo_cook_sounds rondo_audio SndFile::sndfile)
