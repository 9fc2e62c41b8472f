find_package(glslang CONFIG REQUIRED GLOBAL)

add_library(rondo_cook_shaders STATIC importer.cpp)
target_link_libraries(
    rondo_cook_shaders
    PUBLIC rondo_importer
    PRIVATE rondo_shader_text glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
