#include <algorithm>
#include <cmath>

#include <rondo/kit/dialogue/dialogue_box.hpp>
#include <rondo/kit/ui/menu_layout.hpp>

namespace rondo {

// What the player did in one tick.
struct DialogueBox::Controls {
    bool confirm = false;
    bool back = false;
    std::optional<Vec2> click{};
    Vec2i step{};      // a direction that was not held before
    float wheel = 0;   // notches away from the player
    float scroll = 0;  // entries into the past, by a drag
};

DialogueBox::Controls DialogueBox::read_controls(const Input& input, float em) {
    const PointerInput& pointer = input.pointer;
    Controls controls{.confirm = input.pressed("confirm"), .back = input.pressed("back"), .wheel = pointer.wheel.y};
    if (pointer.pressed) {
        touch_ = pointer.pos;
        dragged_ = 0;
    }
    if (touch_) {
        const Vec2 moved = pointer.pos - *std::exchange(touch_, pointer.pos);
        dragged_ += moved.length();
        controls.scroll = moved.y / (3 * em);
        if (pointer.released && dragged_ < em) controls.click = pointer.pos;
        if (!pointer.down) touch_.reset();
    }

    // A finger on the box is also on the touch screen's stick.
    const Vec2 axis = pointer.down || pointer.released ? Vec2{} : input.axis("move");
    const auto side = [](float along, float across, int held) {
        return along * static_cast<float>(held) > 0.3f              ? held
               : std::abs(along) < std::max(0.6f, std::abs(across)) ? 0
               : along > 0                                          ? 1
                                                                    : -1;
    };
    const Vec2i before = std::exchange(push_, {side(axis.x, axis.y, push_.x), side(axis.y, axis.x, push_.y)});
    controls.step = {push_.x != before.x ? push_.x : 0, push_.y != before.y ? push_.y : 0};
    return controls;
}

void DialogueBox::update(Tick& t, DialogueRunner& runner, const DialogueHooks& hooks, DialogueBoxOptions options) {
    options_ = std::move(options);
    const Input input = input_in(t);
    Controls controls = read_controls(input, em_in(t.view));
    const bool has_line = runner.line() != nullptr;
    // The press that started a conversation is not meant for its first line.
    const bool seen = runner.turn() == turn_ && (has_line || !runner.options().empty());

    Rect button = history_button(t.view);
    button = button.grown(std::max(0.0f, input.fingertip() - button.w) / 2);
    const bool upwards = has_line && (controls.step.y < 0 || controls.wheel > 0);
    const bool opens = upwards || controls.step.x < 0 || (controls.click && button.contains(*controls.click));
    if (!seen) {
        looking_back_.reset();
    } else if (looking_back_) {
        if (controls.step.y != 0 || repeat_.fired(t)) {
            controls.scroll -= static_cast<float>(push_.y);
            repeat_ = push_.y == 0 ? Timer() : t.after(controls.step.y != 0 ? 400_ms : 100_ms, Clock::unscaled);
        }
        read_history(controls);
    } else if (opens && options_.history > 0) {
        looking_back_ = 0;
    } else if (!has_line) {
        list_options(t, runner);
    } else if ((controls.confirm || controls.click) && std::exchange(typing_, {}).done(t)) {
        if (options_.press_sound) t.play(options_.press_sound);
        runner.advance();
    }

    runner.update(t, hooks);
    follow(t, runner);
}

void DialogueBox::read_history(const Controls& controls) {
    const float oldest = std::max(0.0f, static_cast<float>(history_.size()) - 1);
    looking_back_ = clamped(*looking_back_ + controls.scroll + controls.wheel, 0, oldest);
    if (controls.confirm || controls.back || controls.click || controls.step.x > 0) looking_back_.reset();
}

// The rows have no labels, since a `Phrase` knows no markup: `draw_options` writes on them.
void DialogueBox::list_options(Tick& t, DialogueRunner& runner) {
    const std::span<const DialogueLine> all = runner.options();
    const auto listed = [&](const DialogueLine& option) { return option.available || options_.shows_unavailable; };
    // In ems, of which a view is at least 22.5 high. The panel ends just above the line, where there is room for that.
    const float row_height = input_in(t).device() == InputDevice::touch ? 2.6f : 1.7f;
    const float spare = 21 - 1.2f - row_height * static_cast<float>(std::ranges::count_if(all, listed));
    const float anchor = spare > 6.5f ? 1 - 6.5f / spare : 0;

    std::optional<int> chosen;
    {
        MenuBuilder rows = choices_.update(t, {.anchor = {0.5f, anchor},
                                               .text_size = options_.text_size,
                                               .width = 1e6f,
                                               .colors = options_.colors,
                                               .font = options_.font,
                                               .move_sound = options_.move_sound,
                                               .press_sound = options_.press_sound,
                                               .player = options_.player});
        for (int index = 0; index < std::ssize(all); ++index) {
            rows.enable(all[index].available);
            if (listed(all[index]) && rows.button("")) chosen = index;
        }
    }
    if (!chosen) return;
    history_.emplace_back(all[*chosen], true);
    runner.choose(*chosen);
}

void DialogueBox::follow(Tick& t, DialogueRunner& runner) {
    const DialogueLine* line = runner.line();
    if (std::exchange(turn_, runner.turn()) != runner.turn()) {
        choices_ = {};
        typing_ = {};
        touch_.reset();
        looking_back_.reset();
        asks_ = line != nullptr || (asks_ && runner.running() && !history_.empty() && !history_.back().chosen);
        if (line != nullptr) history_.emplace_back();
        if (line != nullptr && options_.letters_per_second > 0) {
            // Whether a press completes the line or goes on must not depend on the language in use.
            const int letters = t.assets.count_letters(line->localized(t.assets, {}).rich_speech());
            typing_ = t.after(seconds(letters / double{options_.letters_per_second}), Clock::unscaled);
        }
        if (!runner.options().empty())
            list_options(t, runner);  // a new menu takes no input, and only lays out its rows
    }
    if (line != nullptr && !history_.empty()) history_.back().line = *line;  // the writer may have edited it
    const auto extra = std::ssize(history_) - std::max(options_.history, 1);
    if (extra > 0) history_.erase(history_.begin(), history_.begin() + extra);
}

bool DialogueBox::well_formed() const {
    return std::isfinite(looking_back_.value_or(0)) && options_.player >= -1 && options_.player < max_players;
}

Input DialogueBox::input_in(const Tick& t) const {
    if (options_.player >= 0) return t.input.player(options_.player);
    // As with a menu, a match must not wait on a player who has left.
    const MatchRoster& roster = t.roster();
    return roster.online() && roster.players[t.player()] != PlayerPresence::here ? t.input.player(roster.host)
                                                                                 : t.input;
}

float DialogueBox::em_in(Rect view) const {
    return options_.text_size > 0 ? options_.text_size : detail::text_size_for(view);
}

// The least room that a line takes. A longer one grows upwards.
Rect DialogueBox::strip_in(Rect view) const {
    const float em = em_in(view);
    const Rect room = view.grown(-0.75f * em);
    return {room.x, room.max().y - 6 * em, room.w, 6 * em};
}

Rect DialogueBox::history_button(Rect view) const {
    const float em = em_in(view);
    return Rect::around(strip_in(view).max() - Vec2{1.2f * em, 4.9f * em}, {1.8f * em, 1.8f * em});
}

}  // namespace rondo
