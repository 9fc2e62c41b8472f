#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/frame/asset_id.hpp>

namespace rondo {

/// The colours from which the built-in look of widgets and dialogue is made.
struct MenuColors {
    Color panel{0x1E, 0x22, 0x33, 0xF5};  ///< Behind it all. `colors::clear` leaves the rows bare.
    Color text = rgb(0xE8ECF8);           ///< Of a row.
    Color dim = rgb(0x8C94B0);            ///< Of a label, and of what is switched off.
    Color accent = rgb(0x5CC8FF);         ///< Of the focus, and of what is switched on.
    Color warning = rgb(0xFF8A6B);        ///< Of a control that drives two actions.
};

/// Where text, and what is narrower than its parent, lies across it. `start` is the right in a right-to-left language.
enum class UiAlign : std::uint8_t { inherited, start, center, end };

/// A change to how some widgets look. What it leaves out stays as it was. Lengths are in ems: multiples of the
/// screen's text size.
struct UiStyle {
    std::optional<AssetId> picture{};  ///< A nine-slice behind it, in the place of its fill and rim.
    std::optional<std::array<float, 4>>
        border{};                 ///< The picture's pixels that do not stretch: left, top, right, bottom.
    std::optional<Color> tint{};  ///< Of that picture, and of the pictures inside.
    std::optional<Color> fill{};
    std::optional<Color> rim{};
    std::optional<Color> glow{};     ///< A haze around the rim.
    std::optional<Color> text{};     ///< Of the text in it, and of a bar's full part.
    std::optional<Color> outline{};  ///< Around the letters.
    std::optional<float> corner{};
    std::optional<float> lift{};  ///< How far above its place it is drawn.
    std::optional<AssetId> press_sound{};

    // These move widgets, so a style for a state, such as "button:focused", cannot change them.
    std::optional<AssetId> font{};
    std::optional<float> text_size{};
    std::optional<Vec2> padding{};
    std::optional<float> gap{};
    std::optional<float> min_height{};
    UiAlign align = UiAlign::inherited;
};

/// How a screen looks and sounds: a JSON file among the assets. It is no part of the state, and reloads live.
struct UiTheme {
    AssetId font{};
    float text_size = 0;     ///< In view units. 0 takes it from the view's size.
    bool pixel_art = false;  ///< Whether all lies on whole units, and pictures are drawn with `Sampling::nearest`.
    MenuColors colors{};
    std::vector<Color> players{};  ///< Of each player's focus, where each has one.
    AssetId move_sound{};
    AssetId press_sound{};
    /// By a kind of widget or a name of the game's own, and perhaps a state: "button", "card", "card:focused".
    std::map<std::string, UiStyle> styles{};
};

}  // namespace rondo
