#include "lantern/speech.hpp"

#include "lantern/controls.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {

void Speech::update(Tick& t, const DialogueHooks& hooks) {
    t.shared<Hands>().watch(t);
    const std::uint32_t turn = talk.turn();
    // At the top, where it covers neither the speakers nor a thumb.
    box.update(
        t, talk, hooks,
        {.letters_per_second = 120, .portraits = "faces/", .history = 0, .at_top = true, .screen = {.theme = "theme"}});
    if (talk.line() == nullptr || talk.turn() == turn) return;
    const std::string speaker = talk.line()->localized(t.assets, {}).speaker;
    if (!speaker.empty()) t.play("sfx/" + lower_case(speaker));
}

void Speech::draw(Canvas& c) const {
    box.draw(c, talk);
    if (talk.line() != nullptr && !box.typing(c)) write_at_foot(c, hint_text(c, "use.next"));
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
