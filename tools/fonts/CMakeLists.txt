include(RondoFindHeader)
rondo_find_header(HarfBuzz HarfBuzz::headers hb.h harfbuzz)
find_library(RONDO_HARFBUZZ harfbuzz REQUIRED)
find_package(pugixml REQUIRED)

add_library(rondo_cook_fonts STATIC)
rondo_add_sources(rondo_cook_fonts)
target_link_libraries(rondo_cook_fonts PUBLIC rondo_importer PRIVATE rondo_cook_pictures pugixml::pugixml HarfBuzz::headers ${RONDO_HARFBUZZ})
