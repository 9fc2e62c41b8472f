# What an importer is written against, and what makes a pak of its products.
add_library(rondo_importer STATIC importer.cpp link.cpp packer.cpp references.cpp source.cpp)
target_include_directories(rondo_importer PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(rondo_importer PUBLIC rondo::sim)

add_library(rondo_cook STATIC data.cpp importers.cpp scan.cpp)
target_link_libraries(rondo_cook PUBLIC rondo_importer)
target_link_libraries(rondo_cook PRIVATE rondo_cook_pictures)
target_link_libraries(rondo_cook PRIVATE rondo_cook_fonts rondo_cook_shaders rondo_cook_sounds)
