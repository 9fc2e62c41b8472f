# What an importer is written against.
add_library(rondo_importer INTERFACE)
target_include_directories(rondo_importer INTERFACE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(rondo_importer INTERFACE rondo::sim)

add_library(rondo_cook STATIC cook.cpp data.cpp scan.cpp)
target_link_libraries(rondo_cook PUBLIC rondo_importer PRIVATE rondo_cook_pictures rondo_cook_fonts rondo_cook_shaders rondo_cook_sounds)
