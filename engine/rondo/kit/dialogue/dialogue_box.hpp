#pragma once

#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/kit/ui/ui_builder.hpp>

namespace rondo {

class Canvas;

/// How a dialogue box looks and sounds, and whose it is.
struct DialogueBoxOptions {
    /// 0 shows a line all at once. A line takes as long in every language as it does in the writer's.
    float letters_per_second = 40;
    /// What the name of a portrait's sprite begins with. The rest is the line's `#portrait:NAME`, or else its speaker.
    std::string portraits = "portraits/";
    bool shows_unavailable = true;  ///< Whether options that cannot be chosen are greyed out, or left out.
    int history = 100;              ///< How many lines and choices it keeps. With 0 there is no history to open.
    bool at_top = false;            ///< Whether it lies at the top of the view, with its options beneath it.
    UiOptions screen{};             ///< Its theme, font, colours, sounds and players. The `anchor` is not used.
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
    void update(Tick& t, DialogueRunner& runner, const DialogueHooks& hooks = {},
                const DialogueBoxOptions& options = {});
    /// Draws it over the world, in view units. It shows nothing while the runner has no line and no options.
    void draw(Canvas& c, const DialogueRunner& runner) const;

    /// What has been said, oldest first.
    [[nodiscard]] const std::vector<Entry>& history() const { return history_; }
    /// Whether the player is reading that.
    [[nodiscard]] bool shows_history() const { return looking_back_; }
    /// Whether the line is still appearing.
    [[nodiscard]] bool typing(const Clocks& now) const { return !typing_.done(now); }

    void reflect(auto& field) {
        field("history", history_);
        field("screen", screen_);
        field("typing", typing_);
        field("turn", turn_);
        field("looking_back", looking_back_);
        field("touch", touch_);
    }

private:
    class Words;
    struct Asked;

    [[nodiscard]] Asked list(Tick& t, const DialogueRunner& runner, const DialogueBoxOptions& options);
    [[nodiscard]] bool read_click(const UiBuilder& screen);
    void read_keys(const UiBuilder& screen, bool has_line, Asked& asked) const;
    static void list_line(UiBuilder& screen, const DialogueLine& line, const DialogueBoxOptions& options, Asked& asked);
    static void list_options(UiBuilder& screen, const DialogueRunner& runner, const DialogueBoxOptions& options,
                             Asked& asked);
    void list_history(UiBuilder& screen) const;
    static void add_words(UiBuilder& screen, detail::Widget::Role role, int which);
    [[nodiscard]] bool follow(const Tick& t, const DialogueRunner& runner, const DialogueBoxOptions& options);

    std::vector<Entry> history_;
    detail::UiState screen_;
    Timer typing_;
    std::uint32_t turn_ = 0;  // the runner's, as last seen
    bool looking_back_ = false;
    std::array<std::optional<Vec2>, max_players> touch_{};  // where each pointer went down, until it is dragged
};

}  // namespace rondo
