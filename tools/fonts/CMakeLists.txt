find_package(pugixml REQUIRED)

add_library(rondo_cook_fonts STATIC)
rondo_add_sources(rondo_cook_fonts)
target_link_libraries(
    rondo_cook_fonts
    PUBLIC rondo_importer
    PRIVATE rondo_cook_pictures Deflate::deflate pugixml::pugixml $<COMPILE_ONLY:rondo_text_libraries>)
