// A world of 20 million cells. Walk into the ground to dig it; hold Backspace to turn back time; F5 saves, F9 loads.
#include <rondo/rondo.hpp>
using namespace rondo;

enum class Block : std::uint8_t { air, grass, dirt, stone, gold, tunnel };

struct Mine {
    static constexpr int rewind_ticks = 600;
    static constexpr Vec2i size{8400, 2400};

    ChunkedGrid<Block> blocks{size, Block::stone};
    Body digger{.pos = {size.x * 8, 300}, .radius = 9};
    int gold = 0;
    Kept<std::string> message{"Arrows dig. Backspace rewinds. F5 saves, F9 loads."};

    void load(Tick& t) {
        for (int x = 0; x < size.x; ++x) {
            const float wave = static_cast<float>(x) / 9;
            const int top = 24 + static_cast<int>(2 * sin(wave) + 3 * sin(wave / 3.7f));
            for (int y = top + t.rng.integer(4, 6); y >= 0; --y)
                blocks.set({x, y}, y < top ? Block::air : y == top ? Block::grass : Block::dirt);
        }
        for (int i = 0; i < 200'000; ++i)
            blocks.set(Vec2i{t.rng.integer(0, size.x - 1), t.rng.integer(36, size.y - 1)}, Block::gold);
    }

    void dig(Vec2i cell) {
        const Block found = blocks.value_or(cell, Block::air);
        if (found == Block::gold) gold += 1;
        if (found != Block::air) blocks.set(cell, Block::tunnel);
    }

    void update(Tick& t) {
        digger.vel = t.input.axis("move") * 240;
        digger.move(t);
        for (const Vec2 corner : {Vec2{-8, -8}, {8, -8}, {-8, 8}, {8, 8}}) {
            const Vec2 cell = (digger.pos + corner) / 16;
            dig({static_cast<int>(std::floor(cell.x)), static_cast<int>(std::floor(cell.y))});
        }

        if (t.input.down("rewind")) t.rewind();
        if (t.input.pressed("save")) t.save_game("mine");
        if (t.input.pressed("load")) t.load_game("mine");
        for (const auto& saved : t.replies<replies::SlotSaved>())
            *message = saved.error.empty() ? "Saved" : saved.error;
        for (const auto& loaded : t.replies<replies::SlotLoaded>())
            *message = loaded.error.empty() ? "Loaded" : loaded.error;
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x4A7FB5));
        c.camera({.center = digger.at(c), .snap = true});
        c.tiles("blocks", {0, 0}, blocks, {.size = {16, 16}, .sampling = Sampling::nearest});
        c.circle(digger.at(c), digger.radius, {rgb(0xFF7A45)});
        c.no_camera();
        c.text({8, 8}, "Gold: {}\n{}", gold, *message);
    }
};

int main(int argc, char** argv) {
    return run<Mine>(
        argc, argv,
        {.title = "Digger",
         .actions = {
             {"rewind", {Keyboard::backspace, Gamepad::west}}, {"save", {Keyboard::f5}}, {"load", {Keyboard::f9}}}});
}
