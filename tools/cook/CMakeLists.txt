find_package(Iconv REQUIRED)
find_package(Libuv MODULE REQUIRED)
find_package(Threads REQUIRED)

# What an importer is written against, and what makes a pak of its products.
add_library(
    rondo_importer STATIC
    atlas.cpp cooked.cpp derived_strings.cpp dialogue.cpp encoding.cpp file_watcher.cpp former_names.cpp importer.cpp link.cpp packer.cpp
    parallel.cpp pseudo_language.cpp references.cpp scan.cpp source.cpp string_sheet.cpp)
target_include_directories(rondo_importer PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(
    rondo_importer
    PUBLIC rondo::sim
    PRIVATE rondo_yarn Deflate::deflate $<COMPILE_ONLY:rondo_text_libraries> Iconv::Iconv Libuv::uv Threads::Threads)

add_library(
    rondo_cook STATIC
    cache.cpp cooker.cpp cooker_output.cpp csv.cpp csv_values.cpp data.cpp importers.cpp manifest.cpp missing_characters.cpp
    plural_forms.cpp po_file.cpp string_marks.cpp strings.cpp translations.cpp)
target_compile_definitions(rondo_cook PRIVATE RONDO_VERSION="${PROJECT_VERSION}")
target_link_libraries(
    rondo_cook
    PUBLIC rondo_importer
    PRIVATE rondo_cook_fonts rondo_cook_maps rondo_cook_pictures rondo_cook_shaders rondo_cook_sounds)
