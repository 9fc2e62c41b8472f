#include <algorithm>

#include <rondo/kit/dialogue/dialogue_box.hpp>
#include <rondo/kit/story/next_sign.hpp>
#include <rondo/kit/ui/widgets/ui_painter.hpp>

namespace rondo {

using detail::Widget;

namespace {

// Where a widget's words come from. With an index, it makes the number of its `words`.
enum class WordSource : std::uint8_t { speaker, speech, option, past_speaker, past_speech, count };

int words_from(WordSource source, std::ptrdiff_t index = 0) {
    return static_cast<int>(index) * std::to_underlying(WordSource::count) + std::to_underlying(source);
}

// The line that is being read, or the one that the options answer.
const DialogueLine* line_shown(const DialogueRunner& runner) {
    return runner.line() != nullptr ? runner.line() : runner.question();
}

// By the speaker's name as the writer has it, so that it is the same in every language. Empty if there is none.
std::string portrait_for(const DialogueLine& line, const std::string& speaker, const Catalog& assets,
                         const std::string& folder) {
    const std::string who(line.tag("portrait").value_or(speaker));
    for (const std::string& name : {folder + who, folder + lower_case(who)}) {
        if (!who.empty() && assets.has_sprite(name)) return name;
    }
    return {};
}

}  // namespace

class DialogueBox::Words final : public detail::UiWords {
public:
    Words(const DialogueBox& box, const DialogueRunner& runner, const Catalog& assets)
        : box_(box), runner_(runner), assets_(assets) {}

    [[nodiscard]] Phrase in_language(int which, std::string_view language) const override {
        const auto source = static_cast<WordSource>(which % std::to_underlying(WordSource::count));
        const std::size_t index = which / std::to_underlying(WordSource::count);
        const DialogueLine* line = line_shown(runner_);
        if (source == WordSource::option) line = index < runner_.options().size() ? &runner_.options()[index] : nullptr;
        if (source >= WordSource::past_speaker)
            line = index < box_.history_.size() ? &box_.history_[index].line : nullptr;
        if (line == nullptr) return {};
        const DialogueText text = line->localized(assets_, language);
        if (source == WordSource::speaker || source == WordSource::past_speaker)
            return rich_text("") + text.speaker;  // in the fonts of the language
        return source == WordSource::option ? text.rich() : text.rich_speech();
    }

private:
    const DialogueBox& box_;
    const DialogueRunner& runner_;
    const Catalog& assets_;
};

// What the players did in one tick.
struct DialogueBox::Asked {
    bool clicked = false;
    bool goes_on = false;
    bool turns_history = false;  // opens it, or closes it
    std::optional<int> option{};
};

// A press that ends where it began, anywhere in the view. It is the builder's player's from then on.
bool DialogueBox::read_click(const UiBuilder& screen) {
    bool clicked = false;
    for (std::size_t which = 0; which < screen_.hands.size(); ++which) {
        const int player = screen_.player_of(which);
        const PointerInput& pointer = screen.t_.input.player(player).pointer;
        std::optional<Vec2>& touch = touch_[player];
        if (pointer.pressed) touch = pointer.pos;
        if (touch && distance(*touch, pointer.pos) > detail::text_size_for(screen.viewer_of(player).view))
            touch.reset();
        if (touch && pointer.released) {
            clicked = true;
            screen.claim_requests(player);
        }
        if (!pointer.down) touch.reset();
    }
    return clicked;
}

void DialogueBox::read_keys(const UiBuilder& screen, bool has_line, Asked& asked) const {
    for (std::size_t which = 0; which < screen_.hands.size(); ++which) {
        const Input input = screen.t_.input.player(screen_.player_of(which));
        // A finger on the box is also on the touch screen's stick.
        const bool pushed = input.pressed("move") && !input.pointer.down && !input.pointer.released;
        const Vec2i way = pushed ? screen_.hands[which].repeat.held : Vec2i();
        if (looking_back_) {
            asked.turns_history |= input.pressed("confirm") || input.pressed("back") || asked.clicked || way.x > 0;
        } else {
            asked.turns_history |= way.x < 0 || (has_line && (way.y < 0 || input.pointer.wheel.y > 0));
            asked.goes_on |= has_line && (input.pressed("confirm") || asked.clicked);
        }
    }
}

void DialogueBox::add_words(UiBuilder& screen, Widget::Role role, int which) {
    screen.open(Widget::Kind::text, role, {}).words = which;
    screen.close();
}

void DialogueBox::list_line(UiBuilder& screen, const DialogueLine& line, const DialogueBoxOptions& options,
                            Asked& asked) {
    const Catalog& assets = screen.t_.assets;
    const DialogueText written = line.localized(assets, {});
    if (written.text.empty()) return;  // the writer has removed it
    screen.add_parent(Widget::Kind::row, Widget::Role::dialogue, {.width = UiBox::fill}, [&] {
        if (const std::string portrait = portrait_for(line, written.speaker, assets, options.portraits);
            !portrait.empty()) {
            screen.open(Widget::Kind::picture, Widget::Role::portrait, {}).sprite = portrait;
            screen.close();
        }
        screen.column({.share = 1, .gap = 0}, [&] {
            if (!written.speaker.empty()) add_words(screen, Widget::Role::speaker, words_from(WordSource::speaker));
            screen.add_parent(Widget::Kind::scroll, Widget::Role::none, {},
                              [&] { add_words(screen, Widget::Role::speech, words_from(WordSource::speech)); });
        });
        screen.column({.gap = 0}, [&] {
            if (options.history > 0) {
                screen.add_parent(Widget::Kind::drawing, Widget::Role::sign, {.style = "history"}, [] {});
                asked.turns_history |= asked.clicked && screen.hovered();
            }
            screen.space().add_parent(Widget::Kind::drawing, Widget::Role::sign, {.style = "next"}, [] {});
        });
    });
}

void DialogueBox::list_options(UiBuilder& screen, const DialogueRunner& runner, const DialogueBoxOptions& options,
                               Asked& asked) {
    const std::span<const DialogueLine> all = runner.options();
    if (all.empty()) return;
    screen.panel({.width = UiBox::fill}, [&] {
        screen.add_parent(Widget::Kind::scroll, Widget::Role::menu_list, {}, [&] {
            for (int index = 0; index < std::ssize(all); ++index) {
                if (!all[index].available && !options.shows_unavailable) continue;
                screen.enable(all[index].available);
                if (screen.add_button(Widget::Role::option, {}, {.key = index})) asked.option = index;
                screen.last().words = words_from(WordSource::option, index);
            }
            screen.enable(true);
        });
    });
}

void DialogueBox::list_history(UiBuilder& screen) const {
    screen.panel({.width = UiBox::fill, .height = UiBox::fill}, [&] {
        screen.log(std::ssize(history_), {.share = 1}, [&](int index) {
            const Entry& entry = history_[index];
            screen.column({.gap = 0}, [&] {
                if (!entry.line.localized(screen.t_.assets, {}).speaker.empty())
                    add_words(screen, Widget::Role::speaker, words_from(WordSource::past_speaker, index));
                add_words(screen, entry.chosen ? Widget::Role::dim : Widget::Role::none,
                          words_from(WordSource::past_speech, index));
            });
        });
    });
}

DialogueBox::Asked DialogueBox::list(Tick& t, const DialogueRunner& runner, const DialogueBoxOptions& options) {
    const Words words(*this, runner, t.assets);
    UiOptions look = options.screen;
    look.anchor = {0.5f, options.at_top ? 0.0f : 1.0f};
    // The press that started a conversation, or went on from the last line, is not meant for this one.
    const bool listens = !screen_.widgets.empty() && look.input == UiInput::all;
    UiBuilder screen(screen_, t, std::move(look), &words);
    Asked asked{.clicked = listens && read_click(screen)};
    if (listens) read_keys(screen, runner.line() != nullptr, asked);

    if (looking_back_) {
        list_history(screen);
        return asked;
    }
    if (!options.at_top) list_options(screen, runner, options, asked);
    if (const DialogueLine* line = line_shown(runner)) list_line(screen, *line, options, asked);
    if (options.at_top) list_options(screen, runner, options, asked);
    asked.turns_history &= options.history > 0;
    if (asked.goes_on && !asked.turns_history && typing_.done(t) && screen.last_ >= 0) screen.report(nullptr, true);
    return asked;
}

void DialogueBox::update(Tick& t, DialogueRunner& runner, const DialogueHooks& hooks,
                         const DialogueBoxOptions& options) {
    const auto waits = [&] { return runner.line() != nullptr || !runner.options().empty(); };
    const Asked asked = runner.turn() == turn_ && waits() ? list(t, runner, options) : Asked();
    if (asked.turns_history) {
        looking_back_ = !looking_back_;
    } else if (asked.option) {
        history_.emplace_back(runner.options()[*asked.option], true);
        runner.choose(*asked.option);
    } else if (asked.goes_on && std::exchange(typing_, {}).done(t)) {
        runner.advance();
    }

    runner.update(t, hooks);
    if (!follow(t, runner, options) && !asked.turns_history) return;
    // A new screen takes no input, and only lists its widgets.
    screen_ = {};
    touch_ = {};
    if (waits()) std::ignore = list(t, runner, options);
}

// Says whether the runner has gone on.
bool DialogueBox::follow(const Tick& t, const DialogueRunner& runner, const DialogueBoxOptions& options) {
    const DialogueLine* line = runner.line();
    const bool is_new = std::exchange(turn_, runner.turn()) != runner.turn();
    if (is_new) {
        typing_ = {};
        looking_back_ = false;
        if (line != nullptr) history_.emplace_back();
        if (line != nullptr && options.letters_per_second > 0) {
            // Whether a press completes the line or goes on must not depend on the language in use.
            const int letters = t.assets.count_letters(line->localized(t.assets, {}).rich_speech());
            typing_ = t.after(seconds(letters / double{options.letters_per_second}), Clock::unscaled);
        }
    }
    if (line != nullptr && !history_.empty()) history_.back().line = *line;  // the writer may have edited it
    const auto extra = std::ssize(history_) - std::max(options.history, 0);
    if (extra > 0) history_.erase(history_.begin(), history_.begin() + extra);
    return is_new;
}

void DialogueBox::draw(Canvas& c, const DialogueRunner& runner) const {
    if (runner.turn() != turn_ || (runner.line() == nullptr && runner.options().empty())) return;
    Words words(*this, runner, c.assets);
    words.reveal = typing_.progress(c);
    detail::UiViewer viewer = detail::UiPainter::viewer_at(c);
    viewer.words = &words;
    detail::UiPainter(c, screen_, viewer).draw(0, [&](const UiDrawing& sign) {
        const float em = sign.area.h;
        if (sign.is("next") && runner.line() != nullptr && !typing(c))
            detail::draw_next_sign(c, sign.area.at({0.5f, 0.8f}), em, sign.colors.accent);
        for (int row = -1; row <= 1 && sign.is("history"); ++row) {
            const Vec2 middle = sign.area.center() + Vec2{0, 0.28f * em * static_cast<float>(row)};
            c.line(middle - Vec2{0.35f * em, 0}, middle + Vec2{0.35f * em, 0}, {sign.colors.dim, em / 10});
        }
    });
}

}  // namespace rondo
