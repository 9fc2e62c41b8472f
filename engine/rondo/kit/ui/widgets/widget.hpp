#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <rondo/frame/input/actions.hpp>
#include <rondo/kit/ui/ui_options.hpp>

namespace rondo::detail {

/// One widget as of the last tick: all that is needed to lay it out and draw it, in any language and view.
struct Widget {
    enum class Kind : std::uint8_t {
        column,
        row,
        grid,
        stack,
        tooltip,
        scroll,
        scroll_row,
        list,
        space,
        picture,
        thumbnail,
        bar,
        drawing,
        control,
        text,
        button,
        toggle,
        slider,
        choice,
        text_field,
        secret_field,
        binding,
    };
    /// Which of the built-in styles it starts from.
    enum class Role : std::uint8_t {
        none,
        screen,
        panel,
        tooltip,
        scroll,
        heading,
        dim,
        bar,
        button,
        tab,
        menu,
        title,
        menu_list,
        label,
        row,
        dialogue,
        speaker,
        speech,
        portrait,
        option,
        sign,
    };

    Phrase label{};
    Phrase value{};  ///< A slider's number, a choice's name, a field's text, a binding's action, or a slot.
    AssetId sprite{};
    std::uint64_t style = 0;  ///< The hash of its name.

    int parent = -1;
    int end = 0;              ///< One past its last descendant.
    std::uint32_t place = 0;  ///< A hash of the way to it from the root, by which it is known from tick to tick.
    std::uint32_t name = 0;   ///< A hash of what it shows.

    Vec2 size{};
    Vec2 anchor{};
    float share = 0;
    float gap = -1;
    float padding = -1;
    float text_size = 0;
    float amount = 0;  ///< Where a slider, a toggle or a bar stands, from 0 to 1; or a menu's fitted width, in ems.
    int count = 0;     ///< A grid's columns, all of a list's rows, or the widget that a tooltip is for.
    int first = 0;     ///< The first of a list's rows that is listed.
    int rows = 0;      ///< The most of them to show.
    int words = -1;    ///< Which of its owner's `UiWords` it shows, in the place of a label.
    int key = -1;
    int drag = -1;
    int player = -1;
    Color color = colors::clear;
    ControlChoice which{};

    Kind kind = Kind::column;
    Role role = Role::none;
    UiAlign align = UiAlign::inherited;
    bool anchored = false;
    bool enabled = true;
    bool focusable = false;
    bool pressable = false;  ///< Whether it is a button, of any content.
    bool first_focus = false;
    bool selected = false;
    bool drop = false;
    bool from_end = false;  ///< Whether a list stays at its end as it grows.

    [[nodiscard]] bool scrolls() const { return kind >= Kind::scroll && kind <= Kind::list; }
    [[nodiscard]] bool has_words() const { return kind >= Kind::text; }
    /// Whether it has a label on one side and a value on the other.
    [[nodiscard]] bool edits() const { return kind >= Kind::toggle; }
    /// Whether it lies over its siblings, and takes no room among them.
    [[nodiscard]] bool floats() const { return anchored || kind == Kind::tooltip; }
    /// Along which its children follow one another: 0 is across, and 1 is down.
    [[nodiscard]] int axis() const { return kind == Kind::row || kind == Kind::scroll_row ? 0 : 1; }
    [[nodiscard]] bool reachable_by(int whom) const { return focusable && (player < 0 || whom < 0 || player == whom); }
};

/// A tree, in which each widget comes before its descendants. The first is the screen.
using Widgets = std::vector<Widget>;

/// How many of a list's rows are listed: those that it may show, and some to step on to.
[[nodiscard]] inline int listed_rows(const Widget& list) { return std::min(list.count - 3, list.rows) + 3; }
/// The children of a widget that take room in it.
void list_children(const Widgets& widgets, int parent, std::vector<int>& children);
/// The widget at a place, or -1.
[[nodiscard]] int widget_at(const Widgets& widgets, std::uint32_t place);
/// Whether they make a tree, and their lengths are in range.
[[nodiscard]] bool is_widget_tree(const Widgets& widgets);

/// Makes a tree from widgets that come in order, and gives each its place and its name.
class WidgetWriter {
public:
    /// Starts with the screen itself.
    explicit WidgetWriter(std::size_t expected = 0);

    /// Adds a child to the widget that is open, and opens it. The result lasts until the next is added.
    Widget& open(Widget::Kind kind, Widget::Role role, const UiBox& box = {});
    /// Ends the widget that is open, and gives its index.
    int close();
    /// Says that the child that was closed last has since been made focusable.
    void note_focusable() { open_.back().has_focusable = true; }
    /// Ends them all.
    [[nodiscard]] Widgets finish();
    /// Has the scrolling areas from here on be others than those of another `page`.
    void turn_to(int page);

    Widgets widgets;
    bool enabled = true;  ///< For those to come.

private:
    struct Open {
        int index = 0;
        std::uint32_t children = 0;
        bool has_focusable = false;
    };

    std::vector<Open> open_;
    std::uint32_t page_ = 0;
    std::uint32_t scroll_areas_ = 0;
};

}  // namespace rondo::detail
