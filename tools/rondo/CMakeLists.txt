find_package(CLI11 REQUIRED)

add_executable(rondo_tool)
rondo_add_sources(rondo_tool)
add_executable(rondo::tool ALIAS rondo_tool)
set_target_properties(rondo_tool PROPERTIES OUTPUT_NAME rondo RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(rondo_tool PRIVATE RONDO_VERSION="${PROJECT_VERSION}")
target_link_libraries(rondo_tool PRIVATE rondo_cook rondo_cook_pictures rondo_link rondo_project rondo_render CLI11::CLI11)
# Optimising CLI11's headers takes many seconds of a first build, to speed up a dozen words of parsing.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS ${rondo_unoptimised})
