# The font is the toolchain's, so that none is kept in this repository. Without it the built-in one stands in.
find_file(
    RONDO_EXAMPLE_FONT Inconsolata-Regular.ttf PATH_SUFFIXES ../fonts share/fonts/truetype/inconsolata
    NO_CMAKE_FIND_ROOT_PATH)
if(RONDO_EXAMPLE_FONT)
    configure_file(${RONDO_EXAMPLE_FONT} assets/mono.ttf COPYONLY)
endif()
rondo_add_game(text SOURCES main.cpp ASSETS ${CMAKE_CURRENT_BINARY_DIR}/assets)
