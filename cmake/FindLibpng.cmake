# Not CMake's FindPNG, which insists on zlib's headers although a shared libpng needs none.
include(RondoFindLibrary)
rondo_find_library(Libpng Libpng::png png.h png16)
