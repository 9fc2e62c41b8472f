#pragma once

#include <initializer_list>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>

#include <rondo/base/callback.hpp>
#include <rondo/kit/ui/widgets/ui_turn.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {

namespace detail {
struct UiViewer;
class UiWords;

/// A function that lists a widget's children. It is called at once, or not at all.
template <class... Arguments>
struct UiContent : Callback<Arguments...> {
    template <class Function>
        requires std::is_invocable_v<const Function&, Arguments...>
    UiContent(const Function& function) : Callback<Arguments...>(function) {}
};

template <class T>
concept index_like = std::is_integral_v<T> || std::is_enum_v<T>;
}  // namespace detail

/// The range of a slider. The default one is shown as a percentage.
struct SliderOptions {
    float min = 0;
    float max = 1;
    float step = 0.05f;  ///< Its values are `min` and whole steps from there, and `max`.
};

/// What a player did to a game's own control in one tick.
struct UiControl {
    bool focused = false;
    bool pressed = false;         ///< By `confirm`, or by the pointer's going down on it.
    int step = 0;                 ///< -1 for left and 1 for right, with key repeat.
    std::optional<Vec2> point{};  ///< While the pointer has hold of it: where, from {0, 0} to {1, 1}.
};

/// Takes a screen's widgets for one tick, and tells what the players did to each. Labels are plain text, or a `phrase`
/// of the string tables. The screen is complete when this goes out of scope. Until then, the tick's requests are those
/// of `player()`. A call that has nothing to tell gives the builder back, so that the next can follow it.
class [[nodiscard("keep it in a variable, and list the widgets on it")]] UiBuilder {
public:
    using Content = detail::UiContent<>;

    UiBuilder(const UiBuilder&) = delete;
    UiBuilder& operator=(const UiBuilder&) = delete;
    ~UiBuilder();

    /// Widgets from top to bottom, each as wide as the widest.
    UiBuilder& column(const UiBox& box, Content content);
    UiBuilder& column(Content content) { return column({}, content); }
    /// Widgets side by side, each as tall as the tallest.
    UiBuilder& row(const UiBox& box, Content content);
    UiBuilder& row(Content content) { return row({}, content); }
    /// Widgets in cells of one width. With 0 columns it has as many as fit.
    UiBuilder& grid(int columns, const UiBox& box, Content content);
    UiBuilder& grid(int columns, Content content) { return grid(columns, {}, content); }
    /// Widgets over one another, the first at the back.
    UiBuilder& stack(const UiBox& box, Content content);
    UiBuilder& stack(Content content) { return stack({}, content); }
    /// A column on a box.
    UiBuilder& panel(const UiBox& box, Content content);
    UiBuilder& panel(Content content) { return panel({}, content); }
    /// A column that scrolls where it does not fit.
    UiBuilder& scroll(const UiBox& box, Content content);
    UiBuilder& scroll(Content content) { return scroll({}, content); }
    /// A column that scrolls through `count` rows, and calls `list_row` only for those that may be in sight.
    UiBuilder& list(std::int64_t count, const UiBox& box, detail::UiContent<int> list_row);
    UiBuilder& list(std::int64_t count, detail::UiContent<int> list_row) { return list(count, {}, list_row); }
    /// Has the next list scroll to a row, and puts the focus of `player()` there. Call it once, and not on every tick.
    UiBuilder& show_row(int index);
    /// A list that stays at its end as it grows, unless the player has scrolled back.
    UiBuilder& log(std::int64_t count, const UiBox& box, detail::UiContent<int> list_row);
    UiBuilder& log(std::int64_t count, detail::UiContent<int> list_row) { return log(count, {}, list_row); }

    /// Words, which wrap where they do not fit.
    UiBuilder& text(PhraseOrText words, const UiBox& box = {});
    /// Larger ones.
    UiBuilder& heading(PhraseOrText words, const UiBox& box = {});
    /// A sprite, in its own proportions: a unit for each pixel, unless it is given a width or a height.
    UiBuilder& picture(HashedName sprite, const UiBox& box = {});
    /// A slot's thumbnail, or an empty frame.
    UiBuilder& thumbnail(std::string_view slot, const UiBox& box = {});
    /// A bar that is full by an amount from 0 to 1.
    UiBuilder& bar(float amount, const UiBox& box = {});
    /// Nothing. By default it takes the room that there is to spare.
    UiBuilder& space(const UiBox& box = {.share = 1});
    /// Room for what the game draws itself: see `UiScreen::draw`.
    UiBuilder& drawing(HashedName name, UiBox box);
    /// Likewise, and it takes the focus, left and right, and the pointer.
    UiControl control(HashedName name, UiBox box);

    /// True on the tick that it is pressed.
    [[nodiscard]] bool button(PhraseOrText label, const UiBox& box = {});
    /// Likewise, with any widgets on it.
    [[nodiscard]] bool button(const UiBox& box, Content content);
    [[nodiscard]] bool button(Content content) { return button({}, content); }
    /// A row of tabs, one of which is open. It is true when the player opens another, as a pad's shoulders do.
    template <detail::index_like Index, class Names = std::initializer_list<PhraseOrText>>
    bool tabs(Index& open, const Names& names) {
        int index = static_cast<int>(open);
        const bool changed = add_tabs(index, static_cast<int>(std::size(names)),
                                      [&](int tab, Phrase& name) { name = PhraseOrText(std::data(names)[tab]).value; });
        open = static_cast<Index>(index);
        return changed;
    }

    /// A switch. Like each row that edits a value, it returns whether it changed it.
    bool toggle(PhraseOrText label, bool& value, const UiBox& box = {});
    /// A number in a range.
    bool slider(PhraseOrText label, float& value, const SliderOptions& options = {}, const UiBox& box = {});
    /// A whole number from `min` to `max`, which may be a million apart.
    bool slider(PhraseOrText label, int& value, int min, int max, const UiBox& box = {});
    /// One of some names, by its index or by an enum that counts from 0. They are in braces, or in a vector or array.
    template <detail::index_like Index, class Names = std::initializer_list<PhraseOrText>>
    bool choice(PhraseOrText label, Index& value, const Names& names, const UiBox& box = {}) {
        int index = static_cast<int>(value);
        const bool changed = add_choice(std::move(label), index, static_cast<int>(std::size(names)), box);
        show_choice(std::data(names)[index]);
        value = static_cast<Index>(index);
        return changed;
    }
    /// A line of UTF-8, of at most `limit` code points. It sets `value`, and is true, when the player accepts an edit.
    bool text_field(PhraseOrText label, std::string& value, int limit = 24, const UiBox& box = {});
    /// A password, shown as dots. Its text is the secret of this name, which only a handler can read: see
    /// `Tick::secret_entry`. It is true when the player accepts it; `back` empties it.
    template <class Used = void>
    bool secret_field(PhraseOrText label, std::string_view secret, const UiBox& box = {}) {
        static_cast<void>(detail::secrets_in_use<Used>);
        return add_secret_field(std::move(label), secret, box);
    }
    /// Shows an action's control, and when pressed rebinds it to the next one that the player presses.
    bool binding(PhraseOrText label, HashedName action, ControlChoice which = {}, const UiBox& box = {});

    /// Gives the widget before it a tooltip, which shows once the pointer or a focus has rested there.
    UiBuilder& tooltip(PhraseOrText words);
    UiBuilder& tooltip(Content content);
    /// The `drag` of what a player has just dropped on the widget before it.
    [[nodiscard]] std::optional<int> dropped();
    /// Whether a focus is on the widget before it.
    [[nodiscard]] bool focused() const;
    /// Whether the pointer of `player()` is over the widget before it, or within a fingertip of its middle.
    [[nodiscard]] bool hovered() const;
    /// Puts the focus of `player()` on the widget before it.
    void take_focus();
    /// Whether the widgets from here on can be used. Those that cannot are greyed out.
    void enable(bool on) { writer_.enabled = on; }

    /// Who last pressed or changed a widget in this tick. On one player's screen, that player.
    [[nodiscard]] int player() const { return player_; }
    /// The `drag` of what a player is carrying, if one is.
    [[nodiscard]] std::optional<int> carried() const;
    /// Whether a player's pointer is over a panel or a button, so that a click is not meant for the game beneath.
    [[nodiscard]] bool has_pointer() const;
    /// `t.input.pressed`, unless the screen used the press: the Escape that leaves a text field closes nothing else.
    [[nodiscard]] bool pressed(HashedName action) const;

private:
    friend class UiScreen;
    friend class MenuBuilder;
    friend class MenuPanel;
    friend class DialogueBox;
    using Kind = detail::Widget::Kind;
    using Role = detail::Widget::Role;

    UiBuilder(detail::UiState& ui, Tick& t, UiOptions options, const detail::UiWords* words = nullptr);

    [[nodiscard]] static int default_player(const Tick& t);
    [[nodiscard]] static detail::UiViewer viewer_in(const Tick& t, int player);
    [[nodiscard]] detail::UiViewer viewer_of(int player) const;
    void read_turns(bool opened);
    [[nodiscard]] bool joins(std::size_t which);
    void keep_secrets();
    void claim_requests(int player) const;

    detail::Widget& open(Kind kind, Role role, const UiBox& box);
    detail::UiTurn* close();
    UiBuilder& add_parent(Kind kind, Role role, const UiBox& box, Content content);
    UiBuilder& add_list(std::int64_t count, const UiBox& box, detail::UiContent<int> list_row, bool from_end);
    UiBuilder& add_text(Role role, PhraseOrText words, const UiBox& box);
    [[nodiscard]] bool add_button(Role role, PhraseOrText label, const UiBox& box);
    bool add_tabs(int& index, int count, detail::Callback<int, Phrase&> name_tab);
    [[nodiscard]] detail::Widget& last();
    bool report(const detail::UiTurn* turn, bool happened);

    // In ui_rows.cpp.
    [[nodiscard]] detail::UiTurn* add_row(Kind kind, PhraseOrText label, const UiBox& box);
    bool add_choice(PhraseOrText label, int& index, int count, const UiBox& box);
    void show_choice(PhraseOrText name);
    bool add_secret_field(PhraseOrText label, std::string_view secret, const UiBox& box);
    [[nodiscard]] std::size_t index_of(const detail::UiTurn& turn) const { return &turn - turns_.data(); }

    detail::UiState& ui_;
    Tick& t_;
    const detail::UiWords* words_;
    PlayerScope scope_;
    mutable int player_;
    detail::WidgetWriter writer_;
    std::vector<detail::UiTurn> turns_;  // one for each of the state's hands
    int last_ = -1;                      // the widget that was closed last
    detail::UiTurn* last_turn_ = nullptr;
    std::vector<std::pair<int, std::string>> secrets_;  // each secret field's widget and name
    int shown_row_ = -1;                                // of the next list
    int takes_focus_ = -1;
    int focus_taker_ = 0;
};

}  // namespace rondo
