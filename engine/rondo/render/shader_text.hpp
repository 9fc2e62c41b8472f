#pragma once

#include <cstdint>

// Each file of shaders/ as a text in `rondo::render::glsl`, by way of the target rondo_shader_text.
#include "shader_text.inc"

namespace rondo::render {

/// Names what a pak's compiled shaders expect: the inputs, bindings and uniforms of fragment.glsl, and the layout of
/// the rows that it reads. The code round those may change freely. They may only be added to, as paks hold this number.
inline constexpr std::uint64_t shader_interface = 0x349D894B470F9B24;

}  // namespace rondo::render
