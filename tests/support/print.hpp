#pragma once

#include <ostream>

#include <gmock/gmock.h>

#include <rondo/base/error.hpp>
#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/base/time/duration.hpp>

// How failed assertions show the engine's values.
namespace rondo {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << format_text("({}, {})", v.x, v.y); }
inline std::ostream& operator<<(std::ostream& out, Vec2i v) { return out << Vec2(v); }
inline std::ostream& operator<<(std::ostream& out, Rect r) { return out << r.min() << " sized " << r.size(); }
inline std::ostream& operator<<(std::ostream& out, Duration d) { return out << d.seconds() << " s"; }
inline std::ostream& operator<<(std::ostream& out, Color c) {
    return out << format_text("rgba({}, {}, {}, {})", c.r, c.g, c.b, c.a);
}

}  // namespace rondo

namespace test {

/// Matches a `Vec2` within `slack` on each axis.
inline auto near(rondo::Vec2 expected, float slack = 1e-4f) {
    return testing::FieldsAre(testing::FloatNear(expected.x, slack), testing::FloatNear(expected.y, slack));
}

/// The message of a failed `Expected`, or "(no error)".
template <class T>
std::string error_of(const rondo::Expected<T>& result) {
    return result ? "(no error)" : result.error().message;
}

}  // namespace test
