// A local scene runs at one player's machine, above the world. What is typed in this one is no part of the game until
// it is sent, and the game goes on beneath it.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Said {  // a message is any value
    std::string words;
};

struct ChatLine {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    static constexpr auto beneath = Beneath::running;
    static constexpr Rect field{20, 316, 600, 28};
    using Message = Said;

    std::string draft;

    void update(Tick& t) {
        t.text_entry(field);
        for (const char letter : t.input.text.typed) add(letter);
        while (draft.size() > 120) erase_last();
        if (t.input.pressed("confirm") && !draft.empty()) t.send(Said{draft});
        if (t.input.pressed("confirm") || t.input.pressed("back")) t.pop();
    }
    void draw(Canvas& c) const {
        c.rect(field, {.color = rgb(0x2A3050), .corner = 6});
        c.text(field.at({0.02f, 0.5f}), "Say: {}_", draft, {.anchor = TextAnchor::middle});
    }

    void add(char letter) {
        if (letter == '\b') return erase_last();
        draft.push_back(letter);
    }
    void erase_last() {
        while (draft.size() > 1 && (draft.back() & 0xC0) == 0x80) draft.pop_back();  // UTF-8 has letters of many bytes
        if (!draft.empty()) draft.pop_back();
    }
};

struct Square {
    Body walker{.pos = {320, 200}, .radius = 14};
    std::string bubble = "Enter opens the chat line";
    Timer fading;

    void load(Tick& t) { fading = t.after(5_s); }
    void update(Tick& t) {
        walker.move_to(t, Rect{20, 60, 600, 230}.clamp(walker.pos + t.input.axis("move") * 160 * t.dt));
        if (t.input.pressed("confirm")) t.push(ChatLine{});
    }
    void on(Tick& t, const Said& said) {
        bubble = said.words;
        fading = t.after(5_s);
    }
    void draw(Canvas& c) const {
        const Color ink = colors::white.faded(clamped(fading.remaining(c).seconds(), 0, 1));
        c.circle(walker.at(c), walker.radius, {rgb(0x5CC8FF)});
        c.text(walker.at(c) - Vec2{0, 22}, bubble,
               {.color = ink, .align = TextAlign::center, .anchor = TextAnchor::bottom, .wrap = 260});
    }
};

int main(int argc, char** argv) {
    return run<Square, ChatLine>(argc, argv, {.title = "Chat"});
}
