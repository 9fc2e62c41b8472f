#pragma once

#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/kit/ui/menu.hpp>

namespace rondo {

/// How a dialogue box looks and sounds, and whose it is.
struct DialogueBoxOptions {
    /// 0 shows a line all at once. A line takes as long in every language as it does in the writer's.
    float letters_per_second = 40;
    /// What the name of a portrait's sprite begins with. The rest is the line's `#portrait:NAME`, or else its speaker.
    std::string portraits = "portraits/";
    bool shows_unavailable = true;  ///< Whether options that cannot be chosen are greyed out, or left out.
    int history = 100;              ///< How many lines and choices it keeps. With 0 there is no history to open.
    MenuColors colors{};
    AssetId font{};         ///< In place of the built-in one.
    float text_size = 0;    ///< In view units; the box follows. 0 takes it from the view's size.
    AssetId move_sound{};   ///< Played when the focus moves among the options.
    AssetId press_sound{};  ///< Played when the player goes on, or chooses.
    int player = -1;        ///< Whose input drives it. Unless given, the same player's as a menu's.
};

/// Shows a `DialogueRunner`'s lines with their speakers and portraits, its options, and what has been said. Keys, a
/// gamepad, the mouse or a finger can work it. It runs on the unscaled clock, so keep it in a scene.
class DialogueBox {
public:
    /// One thing that was said.
    struct Entry {
        DialogueLine line{};
        bool chosen = false;  ///< Whether it is an option that the player took.
    };

    /// Reads this tick's input, and updates the runner with these hooks.
    void update(Tick& t, DialogueRunner& runner, const DialogueHooks& hooks = {}, DialogueBoxOptions options = {});
    /// Draws it over the world, in view units. It shows nothing while the runner has no line and no options.
    void draw(Canvas& c, const DialogueRunner& runner) const;

    /// What has been said, oldest first.
    [[nodiscard]] const std::vector<Entry>& history() const { return history_; }
    /// Whether the player is reading that.
    [[nodiscard]] bool shows_history() const { return looking_back_.has_value(); }
    /// Whether the line is still appearing.
    [[nodiscard]] bool typing(const Clocks& now) const { return !typing_.done(now); }
    /// The panel of the options, for where its rows lie.
    [[nodiscard]] const MenuPanel& choices() const { return choices_; }
    /// Where the button that opens the history lies in a view.
    [[nodiscard]] Rect history_button(Rect view) const;

    [[nodiscard]] bool well_formed() const;
    void reflect(auto& field) {
        field("options", options_);
        field("history", history_);
        field("choices", choices_);
        field("typing", typing_);
        field("turn", turn_);
        field("asks", asks_);
        field("looking_back", looking_back_);
        field("push", push_);
        field("repeat", repeat_);
        field("touch", touch_);
        field("dragged", dragged_);
    }

private:
    struct Controls;

    [[nodiscard]] Controls read_controls(const Input& input, float em);
    void read_history(const Controls& controls);
    void list_options(Tick& t, DialogueRunner& runner);
    void follow(Tick& t, DialogueRunner& runner);
    [[nodiscard]] Input input_in(const Tick& t) const;
    [[nodiscard]] float em_in(Rect view) const;
    [[nodiscard]] Rect strip_in(Rect view) const;
    void draw_line(Canvas& c, const DialogueLine& line) const;
    void draw_options(Canvas& c, std::span<const DialogueLine> options) const;
    void draw_history(Canvas& c) const;

    DialogueBoxOptions options_;
    std::vector<Entry> history_;
    MenuPanel choices_;
    Timer typing_;
    std::uint32_t turn_ = 0;             // the runner's, as last seen
    bool asks_ = false;                  // whether options that come now answer the last line of the history
    std::optional<float> looking_back_;  // how many entries lie below the foot of the history, while that is open
    Vec2i push_{};                       // the direction that is held
    Timer repeat_;                       // until that scrolls the history again
    std::optional<Vec2> touch_;          // where the pointer was, if it went down in this turn
    float dragged_ = 0;                  // how far it has gone since, in view units
};

}  // namespace rondo
