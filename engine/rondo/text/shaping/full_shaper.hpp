#pragma once

#include <rondo/text/shaper.hpp>

namespace rondo::detail {

/// Every script: HarfBuzz shapes, SheenBidi finds directions, and libunibreak finds letters and line breaks.
[[nodiscard]] const Shaper& unicode_shaper();

}  // namespace rondo::detail
