# What an importer is written against.
add_library(rondo_importer INTERFACE)
target_include_directories(rondo_importer INTERFACE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(rondo_importer INTERFACE rondo::sim)
