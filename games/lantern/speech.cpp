#include "lantern/speech.hpp"

#include <cmath>
#include <ranges>
#include <utility>

#include "lantern/controls.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {
namespace {

constexpr int most_lines = 3;
constexpr TextOptions speech_style{.color = cream, .wrap = Speech::width, .font = "font"};

// Names the portrait and the voice, whatever the language.
std::string who_says(const DialogueLine& line, const Catalog& assets) {
    return lower_case(line.localized(assets, {}).speaker);
}

}  // namespace

void Speech::update(Tick& t, const DialogueHooks& hooks) {
    const std::uint32_t turn = talk.turn();
    if (!talk.options().empty()) ask(t);
    if (talk.line() != nullptr) {
        t.shared<Hands>().watch(t);
        if (reads_on(t) && std::exchange(appearing, {}).done(t)) talk.advance();  // one press shows it all
    }
    talk.update(t, hooks);
    if (const DialogueLine* line = talk.line(); line != nullptr && line->tag("lastline")) {
        question = phrase(line->key);
        answers = {};
        talk.advance();
        talk.update(t, hooks);
        ask(t);
    } else if (line != nullptr && talk.turn() != turn) {
        appearing = t.after(700_ms);
        t.play("sfx/" + who_says(*line, t.assets));
    }
}

void Speech::ask(Tick& t) {
    const auto options = talk.options();
    MenuBuilder rows = answers.update(t, menu_style("", {0.5f, 0}));
    rows.label(question);
    for (int i = 0; i < std::ssize(options); ++i) {
        if (rows.button(phrase(options[i].key))) talk.choose(i);
    }
}

void Speech::draw(Canvas& c) const {
    if (!talk.options().empty()) draw_menu(c, answers);
    if (talk.line() == nullptr) return;
    const DialogueText said = talk.line()->localized(c);
    std::string text = said.text;
    for (const MarkupRange& range : std::views::reverse(said.ranges)) {
        if (range.name == "rewind") text.insert(range.start, hint_text(c, "keys.rewind"));
    }
    text.erase(0, said.text.size() - said.speech().size());

    const auto scope = c.scope();
    c.hud();
    c.sampling(Sampling::nearest);
    // At the top, where it covers neither the speakers nor a thumb.
    const Rect box{std::round(c.view.center().x) - 152, std::ceil(c.view.y) + 3, 304, 56};
    draw_box(c, box);
    c.sprite("faces/" + who_says(*talk.line(), c.assets), box.min() + Vec2{24, 28});
    write(c, box.min() + Vec2{46, 4}, said.speaker, gold, TextAlign::left);

    // The whole text is laid out at once and uncovered line by line, so that no word jumps as it appears.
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

Dialogue Dialogue::of(std::string_view node) {
    Dialogue dialogue;
    dialogue.lines.talk.start(node);
    return dialogue;
}

void Dialogue::update(Tick& t) {
    if (asks_to_pause(t)) return t.push(Pause{});
    lines.update(t);
    if (!lines.talk.running() || t.input.pressed("back")) t.pop();
}

}  // namespace lantern
