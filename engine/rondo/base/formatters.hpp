#pragma once

#include <concepts>

#include <fmt/base.h>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/base/time/duration.hpp>

// How {fmt} shows the engine's values: `(1.5, 2)`, `(0, 0, 16, 9)`, `1.5s` and `#ff8000`. A spec such as `{:.1f}`
// applies to each number. The writing is in base/text.cpp, so that a game compiles no more of {fmt} than fmt/base.h.
namespace rondo::detail {

/// Parses a spec as for one `Part`, and shows a `Value` by it.
template <class Value, class Part>
struct PartsFormatter : fmt::formatter<Part> {
    fmt::appender format(Value value, fmt::format_context& out) const;
};

PartsFormatter<Vec2, float> formatter_for(Vec2*);
PartsFormatter<Vec2i, int> formatter_for(Vec2i*);
PartsFormatter<Rect, float> formatter_for(Rect*);
PartsFormatter<Duration, double> formatter_for(Duration*);
PartsFormatter<Color, fmt::string_view> formatter_for(Color*);

template <class T, class... Listed>
concept one_of = (std::same_as<T, Listed> || ...);

}  // namespace rondo::detail

/// A partial specialisation, so that a game's own `fmt::formatter<Vec2>` or `format_as` takes its place.
template <rondo::detail::one_of<rondo::Vec2, rondo::Vec2i, rondo::Rect, rondo::Duration, rondo::Color> T, class Char>
    requires(!requires(T value) { format_as(value); })
struct fmt::formatter<T, Char> : decltype(rondo::detail::formatter_for(static_cast<T*>(nullptr))){};
