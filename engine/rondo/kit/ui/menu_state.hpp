#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rondo/assets/phrase.hpp>
#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/frame/asset_id.hpp>
#include <rondo/frame/input/actions.hpp>
#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/scene/time/timer.hpp>

namespace rondo {

class Canvas;
class SavedFields;

/// The colours of a menu, and of a sequence's dialogue.
struct MenuColors {
    Color panel{0x1E, 0x22, 0x33, 0xF5};  ///< Behind it all. `colors::clear` leaves the rows bare.
    Color text = rgb(0xE8ECF8);           ///< Of a row.
    Color dim = rgb(0x8C94B0);            ///< Of a label, and of what is switched off.
    Color accent = rgb(0x5CC8FF);         ///< Of the focus, and of what is switched on.
    Color warning = rgb(0xFF8A6B);        ///< Of a control that drives two actions.
};

/// How a menu looks and sounds, and whose it is.
struct MenuOptions {
    static constexpr int saved_version = 1;

    Phrase title{};           ///< Above the rows, in larger letters.
    Vec2 anchor{0.5f, 0.5f};  ///< Where it lies in the view: {0, 0} is the top-left corner.
    float text_size = 0;      ///< In view units; every other measure follows. 0 takes it from the view's size.
    float width = 0;          ///< In view units. 0 fits the rows, in every language.
    MenuColors colors{};
    AssetId font{};  ///< In place of the built-in one. With a bitmap font, give a multiple of its size as `text_size`.
    AssetId move_sound{};   ///< Played when the focus moves.
    AssetId press_sound{};  ///< Played when a row is pressed or changed.
    /// Whose input drives it, and whose its requests are. Unless given it is player 0, or in a local scene the player
    /// whom that was opened for.
    int player = -1;
    /// What a binding shows while it waits: the only words of the menu's own.
    Phrase prompt = "Press a control";
    float portrait_scale = 1;  ///< Multiplies a given `text_size` and `width` in a view that is taller than it is wide.

    void migrate(const SavedFields& old);
};

/// One row of a menu as of the last tick: all that is needed to draw it.
struct MenuRow {
    enum class Kind : std::uint8_t { label, button, toggle, slider, choice, text_field, binding, secret_field };

    static constexpr int saved_version = 1;

    Kind kind = Kind::label;
    std::string label{};  ///< Its plain text, or the key of its phrase.
    /// A slider's number, a choice's name or its key, a field's text, a binding's action or a secret's stars.
    std::string value{};
    float amount = 0;       ///< From 0 to 1: where a slider or a toggle stands.
    ControlChoice which{};  ///< Of a binding.
    bool enabled = true;
    Phrase label_phrase{};  ///< Empty if the label is plain text.
    Phrase value_phrase{};  ///< Likewise, for a choice's name.

    /// The label in the language in use, to draw.
    [[nodiscard]] std::string label_text(const Canvas& c) const;
    /// The value in the language in use, to draw.
    [[nodiscard]] std::string value_text(const Canvas& c) const;

    void migrate(const SavedFields& old);
};

namespace detail {

/// The label that a row was given.
[[nodiscard]] Phrase label_of(const MenuRow& row);

/// Turns a held axis into steps: one at once, and more after a pause.
struct AxisRepeat {
    Vec2i held{};
    Timer next{};
};

/// What the pointer has hold of.
struct MenuDrag {
    enum class Kind : std::uint8_t { nothing, row, slider, list };

    Kind kind = Kind::nothing;
    int row = -1;
    Vec2 from{};       ///< Where it went down.
    float scroll = 0;  ///< As it was then.
};

/// All of a menu. It holds nothing of the window or of the language in use: `MenuLayout` brings those in.
struct MenuState {
    static constexpr int saved_version = 1;

    MenuOptions options{.player = 0};
    std::vector<MenuRow> rows{};
    float fitted_width = 0;         ///< In ems, for the language that needs the most.
    std::optional<float> scroll{};  ///< In rows, where the pointer left it. Otherwise the list follows the focus.
    int focus = -1;
    bool editing = false;  ///< The row with the focus is taking text, or waiting for a control.
    bool armed = false;    ///< Confirm is down, and takes effect when it comes up.
    bool on_pad = false;   ///< The last control pressed was a gamepad's.
    AxisRepeat repeat{};
    MenuDrag grab{};
    TextEdit draft{};
    Timer wait{};            ///< For a binding's control; then for that to be let go.
    std::uint32_t tick = 0;  ///< Of the last update, modulo 2^32.

    /// The least height of a row, in view units, while a touch screen is in use. It is the seat's, and so no part of
    /// the state: each update takes it from the input before it lays anything out.
    float fingertip = 0;

    [[nodiscard]] bool well_formed() const { return rows.empty() || (focus >= -1 && focus < std::ssize(rows)); }
    void migrate(const SavedFields& old);
    void reflect(auto& field) {
        field("options", options);
        field("rows", rows);
        field("fitted_width", fitted_width);
        field("scroll", scroll);
        field("focus", focus);
        field("editing", editing);
        field("armed", armed);
        field("on_pad", on_pad);
        field("repeat", repeat);
        field("grab", grab);
        field("draft", draft);
        field("wait", wait);
        field("tick", tick);
    }
};

}  // namespace detail

}  // namespace rondo
