find_package(pugixml REQUIRED)
find_package(zstd REQUIRED)

add_library(rondo_cook_maps STATIC)
rondo_add_sources(rondo_cook_maps NESTED)
target_link_libraries(
    rondo_cook_maps
    PUBLIC rondo_importer
    PRIVATE rondo_cook_pictures Deflate::deflate pugixml::pugixml zstd::libzstd)
