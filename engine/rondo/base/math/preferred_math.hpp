#pragma once

#include <rondo/base/math/math.hpp>

// libc++, which a browser build uses, has overloads of its own in the global namespace. Beside them a game's plain
// `sin(x)` would be ambiguous, and its `pow(x, 2)` would quietly be the library's. Clang lets these win instead.
#ifdef _LIBCPP_VERSION
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#define RONDO_PREFERRED __attribute__((enable_if(true, "")))

namespace rondo {
inline namespace preferred_math {

[[nodiscard]] inline float sin(float radians) RONDO_PREFERRED { return math::sin(radians); }
[[nodiscard]] inline float cos(float radians) RONDO_PREFERRED { return math::cos(radians); }
[[nodiscard]] inline float tan(float radians) RONDO_PREFERRED { return math::tan(radians); }
[[nodiscard]] inline float asin(float x) RONDO_PREFERRED { return math::asin(x); }
[[nodiscard]] inline float acos(float x) RONDO_PREFERRED { return math::acos(x); }
[[nodiscard]] inline float atan(float x) RONDO_PREFERRED { return math::atan(x); }
[[nodiscard]] inline float exp(float x) RONDO_PREFERRED { return math::exp(x); }
[[nodiscard]] inline float log(float x) RONDO_PREFERRED { return math::log(x); }
[[nodiscard]] inline float atan2(float y, float x) RONDO_PREFERRED { return math::atan2(y, x); }
[[nodiscard]] inline float atan2(float y, int x) RONDO_PREFERRED { return math::atan2(y, static_cast<float>(x)); }
[[nodiscard]] inline float atan2(int y, float x) RONDO_PREFERRED { return math::atan2(static_cast<float>(y), x); }
[[nodiscard]] inline float pow(float x, float y) RONDO_PREFERRED { return math::pow(x, y); }
[[nodiscard]] inline float pow(float x, int y) RONDO_PREFERRED { return math::pow(x, static_cast<float>(y)); }
[[nodiscard]] inline float pow(int x, float y) RONDO_PREFERRED { return math::pow(static_cast<float>(x), y); }

}  // namespace preferred_math
}  // namespace rondo

#undef RONDO_PREFERRED
#pragma clang diagnostic pop
#endif
