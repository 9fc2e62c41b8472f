// A platformer's hero: run with the move keys, jump with fire, and hold down to drop through a thin platform.
#include <rondo/rondo.hpp>
using namespace rondo;

TileGrid make_level() {
    return TileGrid::from_text({R"(####################)",  //
                                R"(#..................#)",  //
                                R"(#..................#)",  //
                                R"(#..................#)",  //
                                R"(#####.........---..#)",  //
                                R"(#..................#)",  //
                                R"(#.............---..#)",  //
                                R"(#..................#)",  //
                                R"(#..../#\.........uU#)",  //
                                R"(#.../###\.uUDd.uU###)",  //
                                R"(####################)"},
                               32, {0, 8});
}

struct Platformer {
    TileGrid tiles = make_level();
    Body lift{.pos = {300, 140}, .size = {64, 8}, .kind = BodyKind::kinematic, .one_way = true};
    Body hero{.pos = {60, 280}, .size = {16, 28}, .kind = BodyKind::kinematic};
    SlideResult footing;
    float phase = 0;

    void update(Tick& t) {
        phase = wrap_angle(phase + t.dt);
        lift.move_to(t, {300 + 100 * math::sin(phase), 140});

        const Vec2 stick = t.input.axis("move");
        hero.vel.x = stick.x * 160;
        hero.vel.y += 1200 * t.dt;
        if (footing.on_floor && t.input.pressed("fire")) hero.vel.y = -500;
        footing = move_and_slide(t, hero, {tiles, lift}, {.drop = stick.y > 0.5f});
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        for (int y = 0; y < tiles.size().y; ++y) {
            for (int x = 0; x < tiles.size().x; ++x) draw_tile(c, tiles.at({x, y}), tiles.bounds({x, y}));
        }
        c.rect(lift.bounds(c), {.color = colors::orange});
        c.rect(hero.bounds(c), {.color = footing.on_floor ? colors::green : colors::white});
    }

    static void draw_tile(Canvas& c, TileShape shape, Rect square) {
        const Vec2 height = side_heights(shape);
        const std::array corners{square.at({0, 1 - height.x}), square.at({1, 1 - height.y}), square.at({1, 1}),
                                 square.at({0, 1})};
        if (shape == TileShape::one_way) {
            c.rect({square.x, square.y, square.w, 4}, {.color = colors::gray});
        } else if (shape != TileShape::empty) {
            c.polygon(corners, {.color = colors::gray});
        }
    }
};

int main(int argc, char** argv) {
    return run<Platformer>(argc, argv, {.title = "Move and slide", .size = {640, 360}});
}
