# The parts of the port that need no browser. Its inflater takes the place of the desktop's here.
rondo_add_tests(
    web
    SOURCES web_test.cpp ${PROJECT_SOURCE_DIR}/engine/rondo/app/web/web_inflate.cpp
    LIBRARIES Deflate::deflate)
