// A conversation that a writer keeps in a .yarn file, with the game's own commands and functions.
#include <rondo/dialogue.hpp>
#include <rondo/rondo.hpp>
using namespace rondo;

struct Ferry {
    DialogueRunner talk;
    DialogueBox box;
    int coins = 4;
    float boat = 200;

    void load(Tick&) { talk.start("Jetty"); }

    void update(Tick& t) {
        const DialogueHooks hooks = {
            {"coins", [&] { return coins; }},
            {"pay", [&](int price) { coins -= price; }},
            {"row", [&](float x) { return (boat = approach(boat, x, 120 * t.dt)) == x; }},
        };
        box.update(t, talk, hooks);
        if (!talk.running() && t.input.pressed("fire")) talk.start("Jetty");
        if (t.input.pressed("pause")) t.set_language(t.assets.language() == "en" ? "de" : "en");
    }

    void draw(Canvas& c) const {
        c.rect(c.view, {rgb(0x35507A)});
        c.rect({c.view.x, 100, c.view.w, c.view.max().y - 100}, {rgb(0x1F3A5C)});
        c.rect({c.view.x, 90, 160 - c.view.x, 8}, {rgb(0x7A5638)});
        c.rect({boat - 30, 92, 60, 14}, {.color = rgb(0xB5793F), .corner = 6});
        c.text({16, 12}, "{} coins, {} trips", coins, talk.get(c.assets, "$trips").number());
        box.draw(c, talk);
    }
};

int main(int argc, char** argv) {
    return run<Ferry>(argc, argv, {.title = "Dialogue"});
}
