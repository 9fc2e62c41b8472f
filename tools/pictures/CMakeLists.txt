# Not CMake's FindPNG, which insists on zlib's headers although a shared libpng needs none.
include(RondoFindHeader)
rondo_find_header(Libpng Libpng::headers png.h libpng16)
find_library(RONDO_LIBPNG NAMES png16 libpng16 png REQUIRED)
find_package(JPEG REQUIRED)

add_library(rondo_cook_pictures STATIC)
rondo_add_sources(rondo_cook_pictures)
target_link_libraries(rondo_cook_pictures PUBLIC rondo_importer PRIVATE Libpng::headers ${RONDO_LIBPNG} JPEG::JPEG Deflate::deflate)
