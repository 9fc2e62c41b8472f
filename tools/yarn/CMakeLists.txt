# The compiler of Yarn Spinner's language. It reads no file: cook/dialogue.cpp is its importer.
add_library(rondo_yarn STATIC)
rondo_add_sources(rondo_yarn)
target_include_directories(rondo_yarn PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(rondo_yarn PUBLIC rondo::sim)
