// F5 saves the whole game and F9 loads it. The walker has been edited since version 0, and its old saves still load.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Walker {
    static constexpr Renamed renamed[] = {{"hp", "health"}};
    static constexpr int saved_version = 1;

    Body body{.pos = {320, 180}, .radius = 10};
    int health = 3;
    float speed = 120;

    void migrate(const SavedFields& old) {
        if (old.version < 1) speed = old.get<float>("step") * 60;
    }
};

struct Field {
    Walker walker;
    std::vector<Vec2> flags;
    std::string message = "Space plants a flag. F5 saves, F9 loads.";

    void update(Tick& t) {
        walker.body.vel = t.input.axis("move") * walker.speed;
        walker.body.move(t);
        if (t.input.pressed("fire") && flags.size() < 100) flags.push_back(walker.body.pos);

        if (t.input.pressed("save")) t.save_game("quick");
        if (t.input.pressed("load")) t.load_game("quick");
        for (const auto& saved : t.replies<replies::SlotSaved>()) message = saved.error.empty() ? "Saved" : saved.error;
        for (const auto& loaded : t.replies<replies::SlotLoaded>())
            message = loaded.error.empty() ? "Loaded" : loaded.error;
    }

    void draw(Canvas& c) const {
        for (const Vec2 flag : flags) c.rect(Rect::around(flag, {6, 6}), {rgb(0xFFD866)});
        c.circle(walker.body.at(c), walker.body.radius, {rgb(0x5CE8FF)});
        c.text({8, 8}, message);
    }
};

int main(int argc, char** argv) {
    return run<Field>(argc, argv, {.title = "Saves", .actions = {{"save", {Keyboard::f5}}, {"load", {Keyboard::f9}}}});
}
