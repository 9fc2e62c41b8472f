// Four screens that most games need, and one with a widget of the game's own. Escape goes back from each.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Item {
    const char* icon;
    const char* name;
    const char* about;
};

constexpr std::array<Item, 3> items{{{"sword", "Sword", "Cuts through one more enemy with each swing"},
                                     {"shield", "Shield", "Turns one blow in four"},
                                     {"potion", "Potion", "Heals all wounds, once"}}};

struct Cards {
    UiScreen ui;

    void update(Tick& t) {
        UiBuilder screen = ui.update(t);
        screen.heading("Choose one").grid(0, [&] {
            for (const Item& item : items) {
                const auto face = [&] { screen.picture(item.icon).heading(item.name).text(item.about); };
                if (screen.button({.width = 150}, face) || screen.pressed("back")) t.pop();
            }
        });
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

struct Bag {
    UiScreen ui;

    void update(Tick& t) {
        UiBuilder screen = ui.update(t);
        screen.grid(6, [&] {
            for (int cell = 0; cell < 18; ++cell) {
                const Item& item = items[cell % 3];
                if (screen.button([&] { screen.picture(item.icon, {.width = 40}); }) || screen.pressed("back")) t.pop();
                screen.tooltip(item.about);
            }
        });
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

struct Log {
    UiScreen ui;
    std::vector<std::string> lines;

    void update(Tick& t) {
        if (t.tick % 10 == 0) lines.push_back(format_text("The troll hits you for {}.", t.rng.integer(1, 20)));
        if (lines.size() > 1000) lines.erase(lines.begin());
        UiBuilder screen = ui.update(t);
        screen.panel([&] { screen.log(std::ssize(lines), {.height = 240}, [&](int i) { screen.text(lines[i]); }); });
        if (screen.pressed("back")) t.pop();
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

struct Slots {
    UiScreen ui;
    std::vector<SlotInfo> slots;
    void load(Tick& t) { t.list_slots(); }
    void update(Tick& t) {
        for (const auto& listed : t.replies<replies::SlotList>()) slots = listed.details;
        UiBuilder screen = ui.update(t);
        for (const SlotInfo& slot : slots) {
            const auto face = [&] { screen.thumbnail(slot.name).text(slot.caption).text(slot.date.text()); };
            if (screen.button({.gap = 16, .across = true}, face)) t.load_game(slot.name);
        }
        if (screen.button("Back") || screen.pressed("back")) t.pop();
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

// A widget of the game's own: a strip of hues, to click or to step along.
void hue_picker(UiBuilder& screen, float& hue) {
    const UiControl used = screen.control("hues", {.height = 24});
    hue = used.point ? used.point->x : clamped(hue + 0.1f * static_cast<float>(used.step), 0, 1);
}

Color color_of(float hue) {
    return mix(rgb(0x1C4E80), rgb(0x9A3050), hue);
}

struct Home {
    UiScreen ui;
    float hue = 0;
    int saves = 0;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        UiBuilder screen = ui.update(t);
        screen.panel({.width = 240}, [&] {
            if (screen.button("Cards")) t.push(Cards{});
            if (screen.button("A grid with tooltips")) t.push(Bag{});
            if (screen.button("A log")) t.push(Log{});
            hue_picker(screen, hue);
            if (screen.button("Save")) save(t);
            if (screen.button("Load")) t.push(Slots{});
        });
    }
    void save(Tick& t) {
        ++saves;
        t.save_game(format_text("slot {}", saves % 5), {.caption = format_text("Save {}", saves)});
    }
    void draw(Canvas& c) const {
        c.background(color_of(hue));
        ui.draw(c, [&](const UiDrawing& strip) {
            c.rect(strip.area.grown(-3), {.color = color_of(hue), .corner = 4});
            c.circle(strip.area.grown(-12).at({hue, 0.5f}), 6, {strip.colors.text});
        });
    }
};

int main(int argc, char** argv) {
    return run<Home, Cards, Bag, Log, Slots>(argc, argv, {.title = "Screens"});
}
