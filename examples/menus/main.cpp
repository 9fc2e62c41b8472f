// Menus: a scene lists its rows on every tick, as ordinary code. Keys, a gamepad, the mouse and touch all work them.
#include <rondo/rondo.hpp>
using namespace rondo;

enum class Difficulty { easy, normal, hard };

struct Preferences {
    static constexpr auto shared_for = SharedFor::settings;
    std::string name = "Ada";
    Difficulty difficulty = Difficulty::normal;
    int lives = 3;
};

struct Settings {
    static constexpr bool local = true;  // the player's own, and no part of the game's hash
    MenuPanel menu;

    void load(Tick& t) { update(t); }  // so that the rows are there while it slides in
    void update(Tick& t) {
        Preferences& mine = t.shared<Preferences>();
        MenuBuilder rows = menu.update(t, {.title = "Settings"});
        rows.text_field("Name", mine.name, 12);
        rows.choice("Difficulty", mine.difficulty, {"Easy", "Normal", "Hard"});
        rows.slider("Lives", mine.lives, 1, 9);
        if (float music = t.volume("music"); rows.slider("Music", music)) t.set_volume("music", music);
        if (bool full = t.fullscreen(); rows.toggle("Fullscreen", full)) t.set_fullscreen(full);
        rows.binding("Fire", "fire");
        rows.binding("Fire on a pad", "fire", {.gamepad = true});
        if (rows.button("Reset the controls")) t.reset_bindings();
        if (rows.button("Done") || rows.pressed("back")) t.pop(transitions::slide({1, 0}));
    }
    void draw(Canvas& c) const { menu.draw(c); }
};

struct Title {
    MenuPanel menu;
    MenuQuestion sure;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        if (sure.is_open()) {
            if (sure.confirmed(t)) t.shared<Preferences>().name = Preferences{}.name;
            return;
        }
        const MenuColors bare{.panel = colors::clear, .accent = rgb(0xFFD166)};
        MenuBuilder rows = menu.update(t, {.anchor = {0.5f, 0.8f}, .text_size = 20, .colors = bare});
        if (rows.button("Settings")) t.push(Settings{}, transitions::slide());
        rows.enable(t.shared<Preferences>().name != Preferences{}.name);
        if (rows.button("Forget my name")) sure.ask(t, {"Forget your name?"});
        rows.enable(true);
        if (rows.button("Quit")) t.quit();
    }
    void draw(Canvas& c) const {
        c.text({320, 70}, {.size = 44, .align = TextAlign::center}, "Hello, {}", c.shared<Preferences>().name);
        if (!sure.is_open()) menu.draw(c);
        sure.draw(c);
    }
};

int main(int argc, char** argv) {
    return run<Title, Settings>(argc, argv, {.title = "Menus"});
}
