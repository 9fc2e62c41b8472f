#pragma once

#include <memory>

#include <rondo/kit/ui/menu_state.hpp>
#include <rondo/kit/ui/ui_builder.hpp>

namespace rondo {

class Canvas;
class MenuPanel;

/// Takes a menu's rows for one tick, from top to bottom, and tells what the player did to each. A row that edits a
/// value returns whether it changed it. Labels and names are plain text, or a `phrase` of the string tables. The menu
/// is complete when this goes out of scope. Until then, the tick's requests are those of the menu's player.
class [[nodiscard("keep it in a variable, and list the rows on it")]] MenuBuilder : UiBuilder {
public:
    MenuBuilder(const MenuBuilder&) = delete;
    MenuBuilder& operator=(const MenuBuilder&) = delete;
    ~MenuBuilder();

    /// A line of text, which the focus passes over. An empty one is a gap.
    void label(PhraseOrText words) { add_text(Role::label, std::move(words), {}); }
    /// True on the tick that it is pressed.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a menu's is a bare row
    [[nodiscard]] bool button(PhraseOrText words) { return add_button(Role::row, std::move(words), {}); }

    using UiBuilder::binding;
    using UiBuilder::choice;
    using UiBuilder::enable;
    using UiBuilder::pressed;
    using UiBuilder::secret_field;
    using UiBuilder::slider;
    using UiBuilder::text_field;
    using UiBuilder::toggle;

private:
    friend class MenuPanel;
    MenuBuilder(MenuPanel& menu, Tick& t, MenuOptions options);

    MenuPanel& menu_;
};

/// The commonest screen: one panel with a title and a column of rows. As with a `UiScreen`, a scene lists the rows
/// afresh on every tick. They lie in the same places in every language, so a game can draw them in its own way.
class MenuPanel {
public:
    /// Reads this tick's input. List the rows on the result. In `load` it takes no input, and only lays them out.
    MenuBuilder update(Tick& t, MenuOptions options = {}) { return {*this, t, std::move(options)}; }
    /// Draws it over the world, in view units.
    void draw(Canvas& c) const;
    /// Draws the rows alone, for a game that has a panel and a title of its own.
    void draw_rows(Canvas& c) const;

    /// The index of the row that has the focus, or -1 if none can.
    [[nodiscard]] int focus() const;
    /// Moves the focus to a row, or to the first after it that can take it, and drops any edit.
    void set_focus(int row);
    /// Whether that row is taking text, or waiting for a control.
    [[nodiscard]] bool editing() const { return state_.ui.hands[0].editing; }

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
    friend class MenuBuilder;
    struct Geometry;

    // What the last update laid it out for, for a test or a bot that asks from outside any hook.
    struct Seen {
        std::optional<Catalog> assets{};
        detail::SafeInsets insets{};
        float fingertip = 0;
        std::string language{};
    };

    [[nodiscard]] detail::UiViewer viewer_for(Rect view) const;
    [[nodiscard]] const Geometry& geometry(Rect view) const;
    void draw_from(Canvas& c, int root) const;

    detail::MenuState state_;
    Seen seen_;
    mutable std::shared_ptr<const Geometry> geometry_;  // for the last view that was asked about
};

}  // namespace rondo
