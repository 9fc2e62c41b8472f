find_package(Libpng REQUIRED)
find_package(JPEG REQUIRED)

add_library(rondo_cook_pictures STATIC)
rondo_add_sources(rondo_cook_pictures)
target_link_libraries(rondo_cook_pictures PUBLIC rondo_importer PRIVATE Libpng::png JPEG::JPEG Deflate::deflate)
