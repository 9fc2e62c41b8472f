#include <cmath>

#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;
using test::near;

struct Cover {
    static constexpr bool overlay = true;
};

struct Field {
    CameraRig rig;
    Vec2 target;
    Vec2 velocity;
    Vec2 pointed;
    bool pointed_at = false;
    float shake = 1;

    void load(Tick& t) { rig.follow(t, target); }
    void update(Tick& t) {
        target += velocity * t.dt;
        rig.follow(t, target);
        pointed = rig.pointer(t);
        pointed_at = rig.has_pointer(t);
        if (t.input.pressed("fire")) rig.shake(t, 10, 500_ms);
        if (t.input.pressed("confirm")) rig.shake(t, 1, 50_ms);
        if (t.input.pressed("back")) t.set_time_scale(0);
        if (t.input.pressed("pause")) t.push(Cover{});
    }
    void draw(Canvas& c) const {
        const Camera camera = rig.at(c, shake);
        c.camera(camera);
        c.text({}, "origin");
        c.text(camera.center, "center");
    }
};

using Game = Sim<Field, Cover>;

Vec2 center(const Game& game, float alpha = 1) { return game.draw(alpha).texts().at(1).pos; }
Vec2 origin_in_view(const Game& game) { return game.draw().texts().at(0).in_view; }

TEST(CameraRig, StartsOnItsTarget) {
    Game game(Field{.target = {500, 300}});
    EXPECT_EQ(center(game, 0), (Vec2{500, 300}));
    game.tick();
    for (const float alpha : {0.0f, 0.5f, 0.99f}) EXPECT_EQ(center(game, alpha), (Vec2{500, 300}));
}

TEST(CameraRig, CoversHalfTheWayInAHalfLifeAtAnyTickRate) {
    for (const int rate : {10, 60, 240}) {
        Game game(Field{.rig = {.half_life = 200_ms}, .target = {100, 0}}, {.tick_rate = rate});
        game.scene<Field>().rig.place({});
        game.tick(rate / 5);
        EXPECT_THAT(center(game), near({50, 0}, 0.01f)) << rate;
    }
}

TEST(CameraRig, TrailsAMovingTargetAlikeAtAnyTickRate) {
    // x' = k (v t - x) from rest gives x = v t - (v / k) (1 - exp(-k t)).
    const double k = std::log(2) / 0.1;
    const auto expected = static_cast<float>(300 * 0.5 - 300 / k * (1 - std::exp(-k * 0.5)));
    for (const int rate : {10, 30, 60, 144, 1000}) {
        Game game(Field{.velocity = {300, 0}}, {.tick_rate = rate});
        game.tick(rate / 2);
        EXPECT_THAT(center(game), near({expected, 0}, 0.02f)) << rate;
    }
}

TEST(CameraRig, HoldsStillUntilTheTargetLeavesTheDeadZone) {
    Game game(Field{.rig = {.dead_zone = {100, 40}, .half_life = {}}, .velocity = {60, 60}});
    game.tick(19);
    EXPECT_EQ(center(game), Vec2{});
    game.tick(41);
    EXPECT_THAT(center(game), near({10, 40}, 0.001f));
    game.scene<Field>().velocity = {-60, -60};
    game.tick(30);
    EXPECT_THAT(center(game), near({10, 40}, 0.001f));
}

TEST(CameraRig, ShowsNothingOutsideItsBounds) {
    const Rect level{0, 0, 1000, 1000};
    EXPECT_THAT(center(Game(Field{.rig = {.bounds = level}})), near({320, 180}));
    EXPECT_THAT(center(Game(Field{.rig = {.zoom = 2, .bounds = level}, .target = {999, 999}})), near({840, 910}));
    EXPECT_THAT(center(Game(Field{.rig = {.angle = 90_deg, .bounds = level}})), near({180, 320}, 0.001f));
    EXPECT_THAT(center(Game(Field{.rig = {.viewport = split_screen(1, 2), .bounds = level}})), near({160, 180}));
    EXPECT_THAT(center(Game(Field{.rig = {.bounds = Rect{0, 0, 100, 1000}}})), near({50, 180}));
}

TEST(CameraRig, KeepsToItsBoundsWhenTheViewGrowsDuringAPause) {
    Game game(Field{.rig = {.bounds = Rect{0, 0, 1000, 1000}}});
    game.input().tap("pause");
    game.tick();
    game.resize({0, 0, 800, 360});
    game.tick();
    EXPECT_THAT(center(game), near({400, 180}));
}

TEST(CameraRig, BlendsBetweenTicksAndHoldsStillWhenPaused) {
    Game game(Field{.rig = {.half_life = {}}, .velocity = {120, 0}});
    game.tick(5);
    game.input().tap("pause");
    game.tick();
    EXPECT_THAT(center(game, 0.25f), near({10.5f, 0}));
    game.tick();
    for (const float alpha : {0.0f, 0.4f, 1.0f}) EXPECT_THAT(center(game, alpha), near({12, 0}));
}

TEST(CameraRig, LeavesNoStreakOnATeleport) {
    Game game;
    game.tick();
    Field& field = game.scene<Field>();
    field.target = {5000, 0};
    game.tick();
    for (const float alpha : {0.0f, 0.5f}) EXPECT_EQ(center(game, alpha), (Vec2{5000, 0}));

    field.target = {5060, 0};
    field.rig.place(field.target);
    game.tick();
    for (const float alpha : {0.0f, 0.5f}) EXPECT_EQ(center(game, alpha), (Vec2{5060, 0}));
}

TEST(CameraRig, CutsOrPansByTheViewThatItIsDrawnIn) {
    const auto after_jumps = [](float width, std::initializer_list<float> places) {
        Game game(Field{.rig = {.dead_zone = {20, 20}}});
        game.resize({0, 0, width, 360});
        for (const float x : places) {
            game.scene<Field>().target = {x, 0};
            game.tick();
        }
        return center(game, 0.5f).x;
    };
    EXPECT_EQ(after_jumps(640, {700}), 700);
    EXPECT_LT(after_jumps(800, {700}), 50);
    EXPECT_EQ(after_jumps(640, {5000, 4300}), 4300);
    EXPECT_NEAR(after_jumps(800, {5000, 4300}), 4975, 25) << "it cut to the first, and pans on from there";
    EXPECT_EQ(after_jumps(800, {5000, 5000, 5000}), 5000);
}

TEST(CameraRig, ForgetsAJumpOnceItHasCaughtUp) {
    Game game;
    game.scene<Field>().target = {5000, 0};
    for (int tick = 0; tick < 180; ++tick) {
        game.tick();
        ASSERT_THAT(center(game, 0.5f), near({5000, 0}, 0.02f)) << tick;
    }
    EXPECT_TRUE(detail::unsealed(game.scene<Field>().rig.trail).cuts.empty());
}

TEST(CameraRig, HoldsTheSameInAnyView) {
    Game wide(Field{.rig = {.bounds = Rect{0, 0, 900, 900}, .dead_zone = {30, 30}}});
    Game tall = wide;
    tall.resize({0, 0, 200, 800});
    for (Rng rng(1); wide.ticks() < 600;) {
        const Vec2 move = rng.in_disc(rng.chance(0.05f) ? 900.0f : 9.0f);
        for (Game* game : {&wide, &tall}) {
            game->scene<Field>().target += move;
            game->tick();
        }
        ASSERT_EQ(hash_of(wide.scene<Field>().rig), hash_of(tall.scene<Field>().rig)) << wide.ticks();
    }
}

TEST(CameraRig, ScalesAShakeAsItIsDrawn) {
    Game game;
    game.input().tap("fire");
    game.tick(3);
    const Vec2 whole = center(game);
    ASSERT_GT(whole.length(), 0.5f);
    game.scene<Field>().shake = 0.25f;
    EXPECT_THAT(center(game), near(whole / 4, 0.001f));
    game.scene<Field>().shake = 0;
    EXPECT_EQ(center(game), Vec2{});
}

TEST(CameraRig, SplitsTheScreenForUpToEightPlayers) {
    for (int players = 1; players <= max_players; ++players) {
        for (int player = 0; player < players; ++player) {
            const Rect part = split_screen(player, players).grown(-1e-6f);
            EXPECT_EQ(part.cropped({0, 0, 1, 1}).min(), part.min());
            EXPECT_LE(std::max(part.max().x, part.max().y), 1);
            EXPECT_GT(part.w * part.h, 0.99f / static_cast<float>(players + 1));
            for (int other = 0; other < player; ++other) EXPECT_FALSE(part.overlaps(split_screen(other, players)));
        }
    }
    EXPECT_EQ(split_screen(2, 3), (Rect{0, 0.5f, 0.5f, 0.5f}));
}

TEST(CameraRig, RecoversFromATargetThatWasNotANumber) {
    Game game(Field{.target = {NAN, 0}});
    game.tick();
    game.scene<Field>().target = {30, 40};
    game.tick();
    EXPECT_EQ(center(game, 0), (Vec2{30, 40}));
}

TEST(CameraRig, MapsThePointerThroughItsViewportZoomAndAngle) {
    Game game(Field{.rig = {.zoom = 2, .angle = 90_deg, .viewport = split_screen(3, 4)}, .target = {100, 100}});
    game.input().pointer({500, 270});  // 20 right of the middle of the bottom-right quarter
    game.input().tap("fire");
    game.tick(4);
    EXPECT_THAT(game.scene<Field>().pointed, near({100, 110}));
    EXPECT_TRUE(game.scene<Field>().pointed_at);
    game.input().pointer({500, 100});
    game.tick();
    EXPECT_FALSE(game.scene<Field>().pointed_at);
}

TEST(CameraRig, ShakesWithinItsStrengthThroughAHitStopAndComesToRest) {
    Game game(Field{.rig = {.zoom = 4}});
    const Rng before = test::world_of(game).state().record.rng;
    game.input().tap("fire");
    game.input().tap("back");
    game.tick();
    game.input().tap("confirm");  // a weak, short one must not end it
    game.tick(5);

    Game copy = game;
    float farthest = 0;
    for (int tick = 0; tick < 25; ++tick) {
        farthest = std::max(farthest, distance(origin_in_view(game), {320, 180}));
        ASSERT_EQ(center(game, 0.3f), center(copy, 0.3f));
        game.tick();
        copy.tick();
    }
    EXPECT_GT(farthest, 2);
    EXPECT_LE(farthest, 10);
    EXPECT_EQ(center(game), Vec2{});
    EXPECT_EQ(test::world_of(game).state().record.rng, before);
}

TEST(CameraRig, ShakesInwardsAtTheEdgeOfItsBounds) {
    Game game(Field{.rig = {.bounds = Rect{0, 0, 1000, 360}}});
    game.input().tap("fire");
    float farthest = 0;
    for (int tick = 0; tick < 25; ++tick) {
        game.tick();
        ASSERT_GE(center(game).x, 320);
        ASSERT_EQ(center(game).y, 180);
        farthest = std::max(farthest, center(game).x - 320);
    }
    EXPECT_GT(farthest, 2);
}

TEST(CameraRig, StillShakesInALevelOfOneScreen) {
    Game game(Field{.rig = {.bounds = Rect{0, 0, 640, 360}}});
    game.input().tap("fire");
    game.tick(3);
    EXPECT_GT(distance(center(game), {320, 180}), 0.5f);
}

// Recordings hold hashes of the state, so what only drawing reads must stay out of it.
TEST(CameraRig, HashesAsItsStoredFieldsAlone) {
    Game game(Field{.rig = {.snap = true}, .velocity = {25, 0}});
    game.tick(5);
    const CameraRig& rig = game.scene<Field>().rig;
    const auto view = [](const Camera& c) { return std::tuple(c.center, c.zoom, c.angle, c.viewport, c.snap); };
    const detail::CameraRigState& t = detail::unsealed(rig.trail);
    EXPECT_EQ(hash_of(t), hash_of(std::tuple(view(t.from), view(t.to), t.tick, t.placed, t.target, t.goal, t.cuts,
                                             t.shake_start, t.shake_length, t.shake_strength, t.shake)));
}

TEST(CameraRig, GlidesByScreenPixelsOverPixelArt) {
    Game game(Field{.rig = {.zoom = 4, .snap = true, .half_life = {}}, .velocity = {18, 0}});
    for (const float x : {319.0f, 318.0f, 316.0f, 315.0f}) {  // 320 less 1.2 a tick, rounded
        game.tick();
        EXPECT_THAT(origin_in_view(game), near({x, 180}));
    }
}

TEST(CameraRigDeathTest, RefusesWhatCannotWork) {
    EXPECT_DEATH(Game(Field{.rig = {.zoom = 0}}), "0 is no zoom");
    EXPECT_DEATH(static_cast<void>(split_screen(2, 2)), "player 2 of 2");
}

}  // namespace
