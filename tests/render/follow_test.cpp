// What a snapping camera follows, as it lands on the window's pixels.
#include <algorithm>
#include <set>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/sim.hpp>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::SizeIs;

// A hero in the top four rows of units, and a post that stands still beneath them.
struct Stroll {
    CameraRig rig{.zoom = 4, .snap = true};
    float speed = 25;
    Vec2 ahead{};
    bool has_rig = true;
    bool in_transform = false;
    Blended<Vec2> hero{Vec2{300.3f, 0}};
    float post = 0;

    void load(Tick& t) { rig.follow(t, hero.get() + ahead); }
    void update(Tick& t) {
        hero.set(t, hero.get() + Vec2{speed * t.dt, 0});
        rig.follow(t, hero.get() + ahead);
    }
    void draw(Canvas& c) const {
        c.sampling(Sampling::nearest);
        c.camera(has_rig ? rig.at(c) : Camera{.center = hero.at(c), .zoom = rig.zoom, .snap = true});
        c.sprite("post", {post, 1}, {.origin = {}});
        if (in_transform) {
            const auto body = c.transform(hero.at(c));
            c.sprite("hero", {}, {.origin = {0.5f, 1}});
            c.text({-8.2f, -3}, "x", {.size = 3});
            return;
        }
        c.sprite("hero", hero.at(c), {.origin = {0.5f, 1}});
        c.sprite("post", hero.at(c) + Vec2{5, -1}, {.tint = colors::green});
        c.rect(Rect::around(hero.at(c) - Vec2{6, 1}, {2, 2}));
    }
};

class Following : public Studio {
protected:
    static constexpr Vec2i design{400, 24};

    Following() { use({{"hero", drawn({"RGB", "BYR"})}, {"post", filled({2, 2}, colors::white)}}); }

    // The row of pixels that lies this many view units below the middle.
    std::vector<Color> row(const Picture& picture, float below) const {
        const auto y = static_cast<std::ptrdiff_t>(list.fit().to_pixels(Vec2{0, 12 + below}).y);
        return {picture.pixels.begin() + y * picture.size.x, picture.pixels.begin() + (y + 1) * picture.size.x};
    }
    Picture show(const Sim<Stroll>& game, float alpha, float scale) {
        const Vec2i window{static_cast<int>(design.x * scale), static_cast<int>(std::ceil(design.y * scale))};
        list.begin(window, scale_modes::letterbox(window, design, {}), colors::black);
        const Catalog assets = Catalog::open(detail::contents_of(art).pak).value();
        const detail::World& world = detail::SimulationParts::world(game);
        detail::draw_scenes(world.state(), world.canvas_context(assets, list, nullptr), world.moment(alpha));
        return shot();
    }
    // Where the post's left edge is.
    int post_in(const Picture& picture, float zoom) const {
        const std::vector<Color> pixels = row(picture, 2 * zoom);
        return static_cast<int>(std::ranges::find(pixels, colors::white) - pixels.begin());
    }

    void expect_still(const Stroll& scene, float scale) {
        SCOPED_TRACE(format_text("speed {}, zoom {}, scale {}", scene.speed, scene.rig.zoom, scale));
        Sim<Stroll> game(scene);
        game.tick(150);
        game.scene<Stroll>().post = std::round(game.scene<Stroll>().hero.get().x);
        std::vector<Color> first;
        std::vector<int> posts;
        for (const float alpha : {0.0f, 0.37f, 0.5f, 0.81f, 0.99f, 1.0f, 0.2f}) {
            game.tick();
            const Picture picture = show(game, alpha, scale);
            const std::vector<Color> hero = row(picture, -1.5f * scene.rig.zoom);
            if (first.empty()) first = hero;
            ASSERT_TRUE(hero == first) << "alpha " << alpha;
            posts.push_back(post_in(picture, scene.rig.zoom) * (scene.speed > 0 ? -1 : 1));
        }
        EXPECT_THAT(first, testing::Contains(colors::red));
        EXPECT_TRUE(std::ranges::is_sorted(posts));
        EXPECT_NEAR(posts.back() - posts.front(), std::abs(scene.speed) * 6.2f / 60 * scene.rig.zoom * scale, 1.1f);
    }
};
ON_BOTH_BACKENDS(Following);

TEST_P(Following, HoldsTheHeroStillAtAnySpeedZoomAndWindowScale) {
    expect_still({}, 1);
    expect_still({.speed = -7}, 3);
    expect_still({.speed = 60}, 1.6f);
    expect_still({.rig = {.zoom = 1, .snap = true}, .speed = 91}, 2);
    expect_still({.rig = {.zoom = 2.5f, .snap = true, .half_life = {}}}, 1.25f);
    expect_still({.rig = {.zoom = 3, .snap = true, .dead_zone = {9, 9}}, .speed = 33}, 1);
}

TEST_P(Following, HoldsItStillWhenLookingAheadInATransformOrWithNoRig) {
    expect_still({.ahead = {20, 0}}, 1.6f);
    expect_still({.in_transform = true}, 1.6f);
    expect_still({.has_rig = false}, 1.6f);
}

TEST_P(Following, NeverTakesTheWorldBackwardsNorSlidesAStandingHeroOverIt) {
    Sim<Stroll> game(Stroll{.post = 305});
    std::vector<int> posts;
    std::set<std::ptrdiff_t> standing;
    for (int tick = 0; tick < 40; ++tick) {
        if (tick == 20) game.scene<Stroll>().speed = 0;
        game.tick();
        const Picture picture = show(game, 0.6f, 1);
        posts.push_back(-post_in(picture, 4));
        const std::vector<Color> hero = row(picture, -6);
        if (tick >= 20) standing.insert(std::ranges::find(hero, colors::red) - hero.begin() + posts.back());
    }
    EXPECT_TRUE(std::ranges::is_sorted(posts));
    EXPECT_GT(posts.back(), posts[20] + 8) << "the camera was still catching up";
    EXPECT_THAT(standing, SizeIs(1));
}

}  // namespace
