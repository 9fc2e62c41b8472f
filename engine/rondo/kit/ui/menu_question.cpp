#include <rondo/kit/ui/menu_question.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {
namespace {

constexpr Duration double_press = 400_ms;  // from the end of one press to the start of the next

// Lists a question and two answers, and gives the row that was pressed, or 0.
int list_answers(MenuBuilder& rows, const Phrase& question, const Phrase& first, const Phrase& second) {
    rows.label(question);
    const bool first_pressed = rows.button(first);
    return rows.button(second) ? 2 : first_pressed ? 1 : 0;
}

}  // namespace

void MenuQuestion::ask(Tick& t, const QuestionWords& words, MenuOptions options) {
    if (options.player == MenuOptions{}.player) options.player = t.player();
    const auto lay_out = [&](const Phrase& first, const Phrase& second) {
        panel_ = {};  // a new menu takes no input
        MenuBuilder rows = panel_.update(t, options);
        list_answers(rows, words.question, first, second);
    };
    lay_out(words.no, words.yes);
    const PointerInput& pointer = t.input.player(options.player).pointer;
    yes_first_ = (pointer.pressed || pointer.released) && panel_.row_area(2, t.view).contains(pointer.pos);
    if (yes_first_) lay_out(words.yes, words.no);
    panel_.set_focus(no_row());
    guard_ = t.after(double_press, Clock::unscaled);
}

bool MenuQuestion::confirmed(Tick& t) {
    if (!is_open()) return false;
    const Input input = t.input.player(panel_.options().player);
    const bool pointing = input.pointer.down || input.pointer.released;
    if (input.pressed("move") && !pointing) guard_ = {};  // no echo moves the focus
    const bool guarded = !guard_.done(t);
    if (guarded && (pointing || input.down("confirm"))) guard_ = t.after(double_press, Clock::unscaled);

    int answer = 0;
    {
        const std::vector<MenuRow>& shown = panel_.rows();
        MenuBuilder rows = panel_.update(t, panel_.options());
        const int pressed =
            list_answers(rows, detail::label_of(shown[0]), detail::label_of(shown[1]), detail::label_of(shown[2]));
        answer = rows.pressed("back") || rows.pressed("pause") ? no_row() : guarded ? 0 : pressed;
    }
    if (guarded) panel_.set_focus(no_row());
    const bool yes = answer != 0 && answer != no_row();
    if (yes) t.context_.player = panel_.options().player;
    if (answer != 0) *this = {};
    return yes;
}

}  // namespace rondo
