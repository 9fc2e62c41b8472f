#pragma once

#include <rondo/kit/ui/menu.hpp>

namespace rondo {

/// What a `MenuQuestion` says.
struct QuestionWords {
    Phrase question{};
    Phrase yes = "Yes";
    Phrase no = "No";
};

/// Asks before something is destroyed. No double tap or double press can pass it: it opens with "No" in focus, ignores
/// answers until the player has paused, and never puts "Yes" under the tap that opened it.
class MenuQuestion {
public:
    /// Opens it. While it is open, update and draw it in the place of the menu that asked.
    void ask(Tick& t, const QuestionWords& words, MenuOptions options = {});
    /// Whether it waits for an answer.
    [[nodiscard]] bool is_open() const { return !panel_.rows().empty(); }
    /// Reads this tick's input, and is true when the player says yes. Either answer closes it, as `back` does.
    [[nodiscard]] bool confirmed(Tick& t);
    /// Draws it, if it is open.
    void draw(Canvas& c) const { panel_.draw(c); }
    /// The question and its answers as rows, for a game that draws them in its own way.
    [[nodiscard]] const MenuPanel& panel() const { return panel_; }

    /// Whether what a save held makes a question.
    [[nodiscard]] bool well_formed() const { return !is_open() || panel_.rows().size() == 3; }
    void reflect(auto& field) {
        field("panel", panel_);
        field("yes_first", yes_first_);
        field("guard", guard_);
    }

private:
    [[nodiscard]] int no_row() const { return yes_first_ ? 2 : 1; }

    MenuPanel panel_;
    bool yes_first_ = false;
    Timer guard_;  // until it is done, a press is taken for an echo of the one that asked
};

}  // namespace rondo
