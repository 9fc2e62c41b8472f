#pragma once

#include <cstdint>

#include <rondo/base/checksum.hpp>

// Each file of shaders/ as a text in `rondo::render::glsl`, by way of the target rondo_shader_text.
#include "shader_text.inc"

namespace rondo::render {

/// Changes with the GLSL that a game's shader is compiled with, or must fit.
[[nodiscard]] inline std::uint64_t wrapping_checksum() {
    return detail::checksum(bytes_of(glsl::fragment), detail::checksum(bytes_of(glsl::common)));
}

}  // namespace rondo::render
