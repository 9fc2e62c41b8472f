#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/state/document/document.hpp>

#include "cook/source.hpp"

namespace rondo::cook::maps {

using detail::Document;

/// A map has hundreds of values that can each be wrong, so the readers throw, and the importer returns the error.
struct ImportError {
    Error error;
};

/// The value, or else throws its error.
template <class T>
T checked(Expected<T> result) {
    if (!result) throw ImportError{std::move(result.error())};
    return *std::move(result);
}

/// Throws an error that begins with a file's path.
template <class... Args>
[[noreturn]] void refuse(const Source& file, fmt::format_string<Args...> format, Args&&... args) {
    throw ImportError{{format_text("{}: {}", file.path, format_text(format, std::forward<Args>(args)...))}};
}

/// No position in a map is further than this from the origin, in pixels.
inline constexpr int max_distance = 1 << 24;

/// A place in a file's document, which may be absent. Numbers and flags may be given as text, as XML has them. Asked
/// for what it does not hold, it throws a `ImportError` that names the file and the place.
class Node {
public:
    Node(const Source& file, const Document& root) : file_(&file), value_(&root) {}

    [[nodiscard]] const Source& file() const { return *file_; }
    /// What it holds; it must be present.
    [[nodiscard]] const Document& value() const;
    /// Whether it is present, and not null.
    explicit operator bool() const { return value_ != nullptr && value_->kind != Document::Kind::null; }
    [[nodiscard]] bool is(Document::Kind kind) const { return value_ != nullptr && value_->kind == kind; }

    /// A record's field. `key` must outlive it.
    [[nodiscard]] Node operator[](std::string_view key) const;
    /// Itself if it is present, or else `other`.
    [[nodiscard]] Node or_else(const Node& other) const { return *this ? *this : other; }
    /// The items of a list, or the fields of a record; none if it is absent.
    [[nodiscard]] std::vector<Node> items() const;
    /// One item of a list, which may be absent.
    [[nodiscard]] Node item(std::size_t index) const;
    /// The name of the field that it is.
    [[nodiscard]] std::string_view key() const { return key_; }

    // Without a fallback, the value must be present.
    [[nodiscard]] std::int64_t wide(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] int integer(int least, int most, std::optional<int> fallback = {}) const;
    [[nodiscard]] double number() const;
    /// A number no larger than `max_distance`.
    [[nodiscard]] float real(std::optional<float> fallback = {}) const;
    [[nodiscard]] bool flag(bool fallback) const;
    /// Empty if it is absent.
    [[nodiscard]] std::string_view text() const;
    /// `RRGGBB` or `AARRGGBB`, with or without a `#`; none if it is absent or empty.
    [[nodiscard]] std::optional<Color> color() const;
    /// Which of these words it is; the first if it is absent or empty.
    [[nodiscard]] int choice(std::initializer_list<std::string_view> words) const;
    /// Two of its fields as a point.
    [[nodiscard]] Vec2 point(std::string_view x, std::string_view y, Vec2 fallback = {}) const {
        return {(*this)[x].real(fallback.x), (*this)[y].real(fallback.y)};
    }

    /// Throws: "… is 12 instead of `wanted`".
    [[noreturn]] void expected(std::string_view wanted) const;

private:
    [[nodiscard]] Node child(const Document* value, std::string_view key) const;

    const Source* file_;
    const Document* value_;
    const Document* owner_ = nullptr;  // the nearest record around it
    std::string_view key_;
};

/// `RRGGBB` or `AARRGGBB`, with or without a `#`.
[[nodiscard]] std::optional<Color> parse_argb(std::string_view text);
/// A text without the white space around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// A record of these fields.
[[nodiscard]] Document record_of(std::initializer_list<std::pair<std::string_view, Document>> fields);

}  // namespace rondo::cook::maps
