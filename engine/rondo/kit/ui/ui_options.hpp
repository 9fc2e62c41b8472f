#pragma once

#include <optional>

#include <rondo/assets/phrase.hpp>
#include <rondo/kit/ui/ui_theme.hpp>

namespace rondo {

/// Who works a screen.
enum class UiPlayers : std::uint8_t {
    one,     ///< `UiOptions::player`.
    anyone,  ///< Every player moves the one focus.
    each,    ///< Every player has a focus of their own.
};

/// What a screen listens to.
enum class UiInput : std::uint8_t {
    all,
    pointer,  ///< For a HUD, over a game that needs the keys and the pad.
    none,     ///< While it slides in, or lies beneath another.
};

/// How a whole screen looks and sounds, and whose it is.
struct UiOptions {
    AssetId theme{};          ///< A `UiTheme` among the assets. The options from `text_size` on take the place of its.
    Vec2 anchor{0.5f, 0.5f};  ///< Where the widgets lie in the safe area: {0, 0} is the top-left corner.
    UiPlayers players = UiPlayers::one;
    /// The one player. Unless given it is player 0, or in a local scene the player whom that was opened for.
    int player = -1;
    UiInput input = UiInput::all;
    float portrait_scale = 1;  ///< Multiplies every length that is given, in a view that is taller than it is wide.
    Phrase prompt = "Press a control";  ///< What a binding shows while it waits: the only words of the screen's own.

    float text_size = 0;  ///< In view units.
    AssetId font{};
    std::optional<MenuColors> colors{};
    AssetId move_sound{};
    AssetId press_sound{};
};

/// The options of one widget. Lengths are in view units.
struct UiBox {
    /// A width or a height that takes all the room that there is.
    static constexpr float fill = 1e6f;

    HashedName style{};  ///< One of the theme's, or "panel", "heading" or "dim".
    float width = 0;     ///< 0 fits its content. It gets less where there is less.
    float height = 0;    ///< 0 fits its content. Only a picture or an area that scrolls is held to it.
    float share = 0;     ///< Its part of the room that its row or column has to spare.
    UiAlign align = UiAlign::inherited;
    std::optional<Vec2> anchor{};  ///< Takes it out of line, and puts it at this fraction of its parent.
    float gap = -1;                ///< Between its children, in the place of the style's.
    float padding = -1;            ///< Around them, likewise.
    float text_size = 0;           ///< Of it and all in it.
    Color color = colors::clear;   ///< Of its text, a bar's full part, or a picture's tint.
    bool across = false;           ///< Whether a button's, a panel's or a scrolling area's children lie in a row.
    int rows = 32;                 ///< The most that a list shows at once.

    int key = -1;           ///< Tells it from its siblings, so that the focus follows it when they change places.
    bool focus = false;     ///< Whether the focus starts on it.
    bool selected = false;  ///< Whether it looks chosen, as the open tab does.
    int player = -1;        ///< The only player who can reach it and all in it.
    int drag = -1;          ///< If 0 or more, it can be dragged, and this is what is dropped.
    bool drop = false;      ///< Whether things can be dropped on it: see `UiBuilder::dropped`.
};

}  // namespace rondo
