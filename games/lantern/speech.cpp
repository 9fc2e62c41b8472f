#include "lantern/speech.hpp"

#include <cmath>
#include <utility>

#include "lantern/controls.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {
namespace {

constexpr int most_lines = 3;
constexpr TextOptions speech_style{.color = cream, .wrap = Line::width, .font = "font"};

}  // namespace

void Line::start(Tick& t) {
    appearing = t.after(700_ms);
    t.play("sfx/" + who);
}

bool Line::update(Tick& t) {
    t.shared<Hands>().watch(t);
    if (!reads_on(t)) return false;
    return std::exchange(appearing, {}).done(t);  // one press shows it all, and the next goes on
}

void Line::draw(Canvas& c) const {
    const auto scope = c.scope();
    c.hud();
    c.sampling(Sampling::nearest);
    // At the top, where it covers neither the speakers nor a thumb.
    const Rect box{std::round(c.view.center().x) - 152, std::ceil(c.view.y) + 3, 304, 56};
    draw_box(c, box);
    c.sprite("faces/" + who, box.min() + Vec2{24, 28});
    write(c, box.min() + Vec2{46, 4}, localized(c, who), gold, TextAlign::left);

    // The whole text is laid out at once and uncovered line by line, so that no word jumps as it appears.
    const std::string text = hint_text(c, key);
    const Vec2 corner = box.min() + Vec2{46, 17};
    const float shown = appearing.progress(c) * c.assets.measure(text, speech_style).y / line_height;
    for (int i = 0; i < most_lines; ++i) {
        const auto row = static_cast<float>(i);
        const auto clip =
            c.clip({corner.x, corner.y + row * line_height, width * clamped(shown - row, 0, 1), line_height});
        c.text(corner, text, speech_style);
    }
    if (appearing.done(c)) draw_prompt(c, box, c.shared<Hands>());
}

std::optional<int> Choice::choose(Tick& t) {
    std::optional<int> chosen;
    MenuBuilder rows = menu.update(t, menu_style("", {0.5f, 0}));
    rows.label(phrase(question));
    for (int i = 0; i < std::ssize(answers); ++i) {
        if (rows.button(phrase(answers[i]))) chosen = i;
    }
    return chosen;
}

void Choice::draw(Canvas& c) const { draw_menu(c, menu); }

Dialogue Dialogue::about(const std::string& who, const std::string& topic, int count) {
    Dialogue dialogue;
    for (int i = 1; i <= count; ++i) dialogue.lines.append(Line{who, format_text("{}.{}", topic, i)});
    return dialogue;
}

void Dialogue::update(Tick& t) {
    if (asks_to_pause(t)) return t.push(Pause{});
    lines.update(t);
    if (lines.done() || t.input.pressed("back")) t.pop();
}

}  // namespace lantern
