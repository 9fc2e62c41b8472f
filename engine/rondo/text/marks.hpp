#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/error.hpp>
#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/frame/input/controls.hpp>

// Rich text: `Take the [color=yellow]key[/color] [icon=key/]`. Only the names of `TextMark::Kind` make a mark, so any
// other text in brackets is just that.
namespace rondo::detail {

/// Bytes that UTF-8 never has. Between one of the first three and `part_end` lies a part of a marked text.
inline constexpr char plain_part = '\xFA';      ///< It has no marks.
inline constexpr char plain_argument = '\xFB';  ///< Nor has this, and it has a direction of its own.
inline constexpr char rich_argument = '\xFC';   ///< It has marks, and a direction of its own.
inline constexpr char part_end = '\xFD';

/// Adds a part that is shown as it is, whatever it holds. `kind` is `plain_part` or `plain_argument`.
void append_plain(std::string& marked, char kind, std::string_view text);

/// What a mark says of a stretch of text.
struct TextMark {
    enum class Kind : std::uint8_t { color, font, size, icon, control, bold, wave, shake, isolate };

    Kind kind = Kind::isolate;
    std::uint32_t start = 0;  ///< In bytes. An icon or a control is one U+FFFC.
    std::uint32_t end = 0;
    std::string name{};  ///< Of a font, a sprite or an action.
    float amount = 1;    ///< Multiplies a size or a movement. For a control, it is the width in ems.
    Color color{};
    AxisSide side = AxisSide::none;
    std::uint16_t font = 0;  ///< This and the next are for whoever knows the assets to fill in.
    Vec2 sprite_size{};
};

struct RichText {
    std::string text;             ///< Without its marks.
    std::vector<TextMark> marks;  ///< In the order in which they open.
};

/// Takes the marks out of a text. The error gives the first mistake and its remedy, and `out` is then as near to what
/// was meant as can be told.
[[nodiscard]] Expected<> read_marks(std::string_view marked, RichText& out);

}  // namespace rondo::detail
