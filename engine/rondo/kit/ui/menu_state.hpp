#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/kit/ui/widgets/ui_state.hpp>

namespace rondo {

class Canvas;
class SavedFields;

/// How a menu looks and sounds, and whose it is.
struct MenuOptions {
    static constexpr int saved_version = 2;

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
    AssetId theme{};           ///< A `UiTheme` among the assets. Its colours take the place of these.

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

/// All of a menu: a screen of one panel, and its rows once more in the form in which games read them.
struct MenuState {
    static constexpr int saved_version = 2;
    /// The screen's widgets are itself, the panel, the title, the list, and then the rows.
    static constexpr int panel = 1;
    static constexpr int list = 3;
    static constexpr int first_row = 4;

    MenuOptions options{.player = 0};
    std::vector<MenuRow> rows{};
    UiState ui{};

    [[nodiscard]] bool well_formed() const {
        return ui.widgets.size() == rows.size() + first_row || (ui.widgets.empty() && rows.empty());
    }
    void migrate(const SavedFields& old);
};

/// A menu's options, as its screen's.
[[nodiscard]] UiOptions screen_options(const MenuOptions& menu);
/// Writes the widgets that come before a menu's rows.
void open_menu(WidgetWriter& writer, const MenuOptions& menu);
/// One of the widgets after those, as a row.
[[nodiscard]] MenuRow row_of(const Widget& widget);

}  // namespace detail

}  // namespace rondo
