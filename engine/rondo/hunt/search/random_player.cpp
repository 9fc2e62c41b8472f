#include <algorithm>
#include <cmath>

#include <rondo/hunt/search/archive.hpp>
#include <rondo/hunt/search/random_player.hpp>

namespace rondo::detail::hunt {

std::uint64_t RandomPlayer::begin(const Playthrough& play, std::size_t scene) {
    const std::uint32_t tempo = log_uniform(rng_, 3, 48);
    tempo_ = static_cast<float>(tempo);
    diagonals_ = rng_.chance(0.5f) ? 0 : 0.5f;
    take_up(play, scene);
    return std::clamp(tempo * log_uniform(rng_, 3, 16), 16U, 400U);
}

void RandomPlayer::take_up(const Playthrough& play, std::size_t scene) {
    const std::vector<Control>& all = controls_.all();
    const std::uint64_t next = play.ticks() + 1;
    const auto add_finger = [&](std::size_t control) {
        const ScriptLine& line = all[control].line;
        const float tempo = tempo_ * std::exp2(rng_.range(-0.7f, 1.3f)) * (line.verb >= Verb::window ? 6.0f : 1.0f);
        const bool at_once = rng_.chance(line.verb == Verb::axis ? 0.65f : 0.25f);
        // A stick that has got the game this far may be worth holding on.
        const bool holds_on = line.verb == Verb::axis && play.held().find(line) != nullptr && rng_.chance(0.35f);
        const std::uint64_t due = next + (holds_on ? pause(8 * tempo_) : at_once ? 0 : pause(tempo_));
        fingers_.push_back({&line, due, tempo, rng_.chance(line.verb == Verb::axis ? 0.8f : 0.45f)});
        controls_.history(scene, control).uses += 1;
    };

    // Now and then it only waits. Otherwise it works one control that is known to do something, and perhaps others.
    fingers_.clear();
    const bool waits = rng_.chance(0.06f);
    const float busyness = std::array{0.3f, 0.7f, 1.1f}[rng_.integer(0, 2)];
    std::optional<std::size_t> sure;
    float total = 0;
    for (std::size_t control = 0; control < all.size() && !waits; ++control) {
        if (controls_.history(scene, control).effects == 0) continue;
        const float use = controls_.use(scene, control);
        total += use;
        if (rng_.chance(use / total)) sure = control;
    }
    for (std::size_t control = 0; control < all.size() && !waits; ++control) {
        if (control == sure || rng_.chance(busyness * controls_.use(scene, control))) add_finger(control);
    }

    first_lines_ = letting_go(play);
    std::erase_if(first_lines_, [&](const ScriptLine& line) {
        const auto works_it = [&](const Finger& finger) { return same_control(*finger.control, line); };
        return std::ranges::any_of(fingers_, works_it) || rng_.chance(waits || line.verb == Verb::axis ? 0.5f : 0.15f);
    });
    typing_due_ = rng_.chance(0.85f) ? next : UINT64_MAX;
    sights_.clear();
    wants_to_see_ = std::ranges::any_of(
        fingers_, [&](const Finger& finger) { return finger.control->verb == Verb::click && rng_.chance(0.6f); });
}

void RandomPlayer::see(const DrawList& screen) {
    constexpr std::uint32_t most_quads = 600;
    wants_to_see_ = false;
    sights_.clear();
    for (const DrawnText& text : screen.texts()) sights_.push_back(text.in_view + Vec2{2, text.size / 2});
    if (drawing_of(screen).quads.size() > most_quads) return;
    for (const DrawnSprite& sprite : screen.sprites()) sights_.push_back(sprite.in_view);
    for (const DrawnShape& shape : screen.shapes()) sights_.push_back(shape.center);
}

std::uint64_t RandomPlayer::pause(float tempo) {
    return 1 + static_cast<std::uint64_t>(-tempo * std::log(1 - 0.98f * rng_.unit()));
}

Vec2 RandomPlayer::any_direction() {
    if (!rng_.chance(diagonals_)) return dpad_directions[rng_.integer(0, 3)];
    if (rng_.chance(0.8f)) return dpad_directions[rng_.integer(4, 7)];
    const Vec2 way = rng_.in_disc(10);
    return {std::round(way.x) / 10, std::round(way.y) / 10};
}

Vec2 RandomPlayer::any_point(const Playthrough& play) {
    const Rect view = play.world().state().seat.view;
    Vec2 point = rng_.point_in(view.grown(rng_.chance(0.05f) ? 40 : 0));  // the bars are a part of the window
    if (!sights_.empty() && rng_.chance(0.8f)) {
        const Vec2 sight = rng_.pick(sights_);
        if (view.contains(sight)) point = sight + rng_.in_disc(rng_.chance(0.5f) ? 0 : 12);
    }
    return {std::round(point.x), std::round(point.y)};
}

ScriptLine RandomPlayer::any_use(const Playthrough& play, const ScriptLine& control) {
    constexpr std::array<Vec2, 8> windows{
        {{1920, 1080}, {1280, 1024}, {3440, 1440}, {390, 844}, {844, 390}, {320, 200}, {100, 900}, {16, 16}}};
    ScriptLine line = control;
    line.tick = play.ticks() + 1;
    if (line.verb == Verb::axis) line.value = any_direction();
    if (line.verb == Verb::click) line.value = any_point(play);
    if (line.verb == Verb::wheel) line.value = dpad_directions[rng_.integer(rng_.chance(0.9f) ? 2 : 0, 3)];
    if (line.verb == Verb::window) line.value = rng_.pick(windows);
    if (line.verb == Verb::key)
        line.number = static_cast<std::uint64_t>(rng_.pick(type_of<Keyboard>().enumerators.values));
    return line;
}

void RandomPlayer::move(const Playthrough& play, Finger& finger, Lines& lines) {
    ScriptLine line = any_use(play, *finger.control);
    const ScriptLine* held = play.held().find(line);
    finger.due = line.tick + pause(finger.tempo);
    if (line.verb == Verb::axis) {
        if (held != nullptr && (!finger.holds || rng_.chance(0.15f))) line.value = {};
        if (!finger.holds && line.value != Vec2{}) finger.due = line.tick + log_uniform(rng_, 1, 4);
        if (line.value == (held != nullptr ? held->value : Vec2{})) return;
    } else if (line.verb == Verb::tap) {
        line.verb = held != nullptr ? Verb::release : finger.holds ? Verb::press : Verb::tap;
    } else if (line.verb == Verb::click && held != nullptr) {
        line.verb = rng_.chance(0.6f) ? Verb::pointer_up : Verb::pointer;
    } else if (line.verb == Verb::click && finger.holds) {
        line.verb = rng_.chance(0.5f) ? Verb::pointer_down : Verb::pointer;
    }
    lines.push_back(std::move(line));
}

void RandomPlayer::type(std::uint64_t tick, int player, Lines& lines) {
    typing_due_ = tick + pause(2 * tempo_);
    if (rng_.chance(0.25f)) {
        lines.insert(lines.end(), log_uniform(rng_, 1, 10), {.tick = tick, .verb = Verb::erase, .player = player});
    } else {
        lines.push_back({.tick = tick, .verb = Verb::type, .player = player, .text = controls_.any_text(rng_)});
    }
}

void RandomPlayer::add_lines(const Playthrough& play, Lines& lines) {
    const std::uint64_t tick = play.ticks() + 1;
    std::ranges::move(first_lines_, std::back_inserter(lines));
    first_lines_.clear();
    for (Finger& finger : fingers_) {
        if (finger.due <= tick && (finger.control->verb != Verb::reload || play.can_be_copied()))
            move(play, finger, lines);
    }
    if (const std::optional<int> typist = play.typist(); typist && typing_due_ <= tick) type(tick, *typist, lines);
}

Lines RandomPlayer::letting_go(const Playthrough& play) {
    Lines lines;
    for (const ScriptLine& held : play.held().lines()) lines.push_back(Held::letting_go(held, play.ticks() + 1));
    return lines;
}

void RandomPlayer::add_probe(const Playthrough& play, std::size_t control, Lines& lines) {
    diagonals_ = 0;
    ScriptLine line = any_use(play, controls_.all()[control].line);
    line.tick += 1;
    if (line.verb == Verb::tap) line.verb = Verb::press;
    lines.push_back(line);
    if (line.verb <= Verb::axis) lines.push_back(Held::letting_go(line, line.tick + 7));
}

void RandomPlayer::vary(const Playthrough& play, std::uint64_t last_tick, Lines& lines) {
    if (lines.empty()) return;
    const auto chosen = lines.begin() + rng_.integer(0, static_cast<int>(lines.size()) - 1);
    const auto other_button = [&] {
        for (;;) {
            const ScriptLine& other = rng_.chance(0.7f) ? rng_.pick(lines) : rng_.pick(controls_.all()).line;
            if (other.verb <= Verb::tap && other.text != chosen->text) return other.text;
        }
    };
    const float way = rng_.unit();
    if (way < 0.12f) {
        lines.erase(chosen);
    } else if (way < 0.24f) {
        ScriptLine copy = rng_.pick(lines);
        copy.tick = chosen->tick;
        lines.insert(chosen, std::move(copy));
    } else if (way < 0.4f) {
        const std::uint64_t earliest = chosen != lines.begin() ? chosen[-1].tick : play.ticks() + 1;
        const std::uint64_t by = log_uniform(rng_, 1, 30);
        const std::uint64_t shift = rng_.chance(0.5f) ? by : 0 - std::min(by, chosen->tick - earliest);
        for (ScriptLine& line : std::span(chosen, lines.end())) line.tick = std::min(line.tick + shift, last_tick);
    } else if (chosen->verb <= Verb::tap) {
        const auto next =
            std::find_if(chosen + 1, lines.end(), [&](const auto& line) { return same_control(line, *chosen); });
        chosen->text = other_button();
        if (chosen->verb == Verb::press && next != lines.end() && next->verb == Verb::release)
            next->text = chosen->text;
    } else if (chosen->verb == Verb::type) {
        chosen->text = controls_.any_text(rng_);
    } else if (chosen->verb == Verb::axis) {
        chosen->value = any_direction();
    } else if (chosen->verb <= Verb::pointer_up) {
        chosen->value = any_point(play);
    }
}

}  // namespace rondo::detail::hunt
