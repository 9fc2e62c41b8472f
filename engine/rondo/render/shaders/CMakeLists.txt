# Each shader is written once. It is kept as text for OpenGL ES and the cooker, and compiled to SPIR-V for Vulkan.
find_program(RONDO_GLSLANG NAMES glslang glslangValidator REQUIRED)

set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(texts "")
foreach(name common vertex fragment plain light bloom)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.glsl)
    file(READ ${name}.glsl ${name})
    # Without the comments and indents, which a page would download. Each line keeps its number.
    string(REGEX REPLACE " *//[^\n]*" "" bare "${${name}}")
    string(REGEX REPLACE "\n +" "\n " bare "${bare}")
    string(APPEND texts "inline constexpr std::string_view ${name} = R\"glsl(${bare})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT ${out}/shader_text.inc @ONLY
     CONTENT "#pragma once\n#include <string_view>\nnamespace rondo::render::glsl {\n@texts@}\n")

set(headers "")
function(rondo_compile_shader name stage text)
    file(CONFIGURE OUTPUT ${out}/${name}.${stage} CONTENT "#version 310 es\n@common@@text@" @ONLY)
    add_custom_command(
        OUTPUT ${out}/${name}_spirv.inc
        COMMAND ${RONDO_GLSLANG} --quiet -V -x -o ${out}/${name}_spirv.inc ${out}/${name}.${stage}
        DEPENDS ${out}/${name}.${stage}
        VERBATIM)
    set(headers ${headers} ${out}/${name}_spirv.inc PARENT_SCOPE)
endfunction()

rondo_compile_shader(vertex vert "${vertex}")
# A game's shaders may have been compiled by an older release, so only the plain program has the quick way.
rondo_compile_shader(quick_vertex vert "#define RONDO_QUICK\n${vertex}")
rondo_compile_shader(plain frag "#define RONDO_QUICK\n${fragment}${plain}")
set(copy "${plain}")
foreach(name light bloom copy)
    rondo_compile_shader(${name} frag "#define RONDO_WHOLE_PICTURE\n${fragment}${${name}}")
endforeach()
add_custom_target(rondo_spirv DEPENDS ${headers})
add_dependencies(rondo_generated_sources rondo_spirv)

add_library(rondo_shader_text INTERFACE)
target_include_directories(rondo_shader_text INTERFACE ${out})
