#pragma once

#include <initializer_list>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>

#include <rondo/kit/ui/menu_state.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {

class Canvas;

/// The range of a slider. The default one is shown as a percentage.
struct SliderOptions {
    float min = 0;
    float max = 1;
    float step = 0.05f;  ///< Its values are `min` and whole steps from there, and `max`.
};

namespace detail {

/// What the player did to the row that has the focus, in one tick.
struct RowInput {
    bool press = false;            ///< Confirm, or a click.
    Vec2i step{};                  ///< A direction, with key repeat.
    std::optional<float> point{};  ///< Where on the row's control it is clicked or dragged, from 0 to 1.
};

}  // namespace detail

/// Takes a menu's rows for one tick, from top to bottom, and tells what the player did to each. A row that edits a
/// value returns whether it changed it. Labels and names are plain text, or a `phrase` of the string tables. The menu
/// is complete when this goes out of scope. Until then, the tick's requests are those of the menu's player.
class [[nodiscard("keep it in a variable, and list the rows on it")]] MenuBuilder {
public:
    MenuBuilder(const MenuBuilder&) = delete;
    MenuBuilder& operator=(const MenuBuilder&) = delete;
    ~MenuBuilder();

    /// A line of text, which the focus passes over. An empty one is a gap.
    void label(PhraseOrText text);
    /// True on the tick that it is pressed.
    [[nodiscard]] bool button(PhraseOrText label);
    /// A switch.
    bool toggle(PhraseOrText label, bool& value);
    /// A number in a range.
    bool slider(PhraseOrText label, float& value, const SliderOptions& options = {});
    /// A whole number from `min` to `max`, which may be a million apart.
    bool slider(PhraseOrText label, int& value, int min, int max);
    /// One of some names, by its index or by an enum that counts from 0. They are in braces, or in a vector or array.
    template <class Index, class Names = std::initializer_list<PhraseOrText>>
        requires(std::is_integral_v<Index> || std::is_enum_v<Index>)
    bool choice(PhraseOrText label, Index& value, const Names& names) {
        int index = static_cast<int>(value);
        const bool changed = add_choice(std::move(label), index, static_cast<int>(std::size(names)));
        show_choice(std::data(names)[index]);
        value = static_cast<Index>(index);
        return changed;
    }
    /// A line of UTF-8, of at most `limit` code points. It sets `value`, and is true, when the player accepts an edit.
    bool text_field(PhraseOrText label, std::string& value, int limit = 24);
    /// A password, shown as dots. Its text is the secret of this name, which only a handler can read: see
    /// `Tick::secret_entry`. It is true when the player accepts it; `back` empties it.
    template <class Used = void>
    bool secret_field(PhraseOrText label, std::string_view secret) {
        static_cast<void>(detail::secrets_in_use<Used>);
        return add_secret_field(std::move(label), secret);
    }
    /// Shows an action's control, and when pressed rebinds it to the next one that the player presses.
    bool binding(PhraseOrText label, HashedName action, ControlChoice which = {});

    /// Whether the rows from here on can be used. Those that cannot are greyed out.
    void enable(bool on) { enabled_ = on; }
    /// `t.input.pressed`, unless the menu used the press: the Escape that leaves a text field closes nothing else.
    [[nodiscard]] bool pressed(HashedName action) const;

private:
    friend class MenuPanel;
    MenuBuilder(detail::MenuState& menu, Tick& t, MenuOptions options);

    [[nodiscard]] static int default_player(const Tick& t);
    [[nodiscard]] bool add(MenuRow::Kind kind, PhraseOrText label);
    bool add_choice(PhraseOrText label, int& index, int count);
    bool add_secret_field(PhraseOrText label, std::string_view secret);
    void show_choice(PhraseOrText name);
    bool report(bool happened);
    void claim_requests() const;
    [[nodiscard]] Input input() const;
    [[nodiscard]] bool clicked_away() const;

    detail::MenuState& menu_;
    Tick& t_;
    PlayerScope scope_;
    std::vector<MenuRow> rows_;
    detail::RowInput row_input_;
    bool consumed_;  // whether the menu has used this tick's presses itself
    bool enabled_ = true;
};

/// A column of rows that keys, a gamepad, the mouse or a finger can work. A scene lists the rows afresh on every tick,
/// so they are ordinary code, and the values that they edit stay the game's own. It runs on the unscaled clock.
class MenuPanel {
public:
    /// Reads this tick's input. List the rows on the result. In `load` it takes no input, and only lays them out.
    MenuBuilder update(Tick& t, MenuOptions options = {}) { return {state_, t, std::move(options)}; }
    /// Draws it over the world, in view units.
    void draw(Canvas& c) const;
    /// Draws the rows alone, for a game that has a panel and a title of its own.
    void draw_rows(Canvas& c) const;

    /// The index of the row that has the focus, or -1 if none can.
    [[nodiscard]] int focus() const { return state_.focus; }
    /// Moves the focus to a row, or to the first after it that can take it, and drops any edit.
    void set_focus(int row);
    /// Whether that row is taking text, or waiting for a control.
    [[nodiscard]] bool editing() const { return state_.editing; }

    /// The rows, for a game that draws them in its own way: see `MenuRow::label_text`.
    [[nodiscard]] const std::vector<MenuRow>& rows() const { return state_.rows; }
    /// What the last `update` was given.
    [[nodiscard]] const MenuOptions& options() const { return state_.options; }
    /// Where the whole panel lies in a view.
    [[nodiscard]] Rect area(Rect view) const;
    /// Where the part that scrolls does, beneath the title. Clip the rows to it.
    [[nodiscard]] Rect list_area(Rect view) const;
    /// Where a row does. One that is scrolled away lies outside the list.
    [[nodiscard]] Rect row_area(int row, Rect view) const;
    /// Where its slider's track, its choice or its field does.
    [[nodiscard]] Rect control_area(int row, Rect view) const;

    void reflect(auto& field) { field("state", state_); }

private:
    detail::MenuState state_;
};

}  // namespace rondo
