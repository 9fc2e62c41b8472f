#pragma once

#include <rondo/platform/surface.hpp>

namespace rondo::render::gles {

/// A context that needs no window and no display, from EGL.
[[nodiscard]] Expected<std::unique_ptr<platform::GlContext>> make_offscreen_context();

}  // namespace rondo::render::gles
