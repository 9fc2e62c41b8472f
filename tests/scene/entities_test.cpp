#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;

struct Yard;

struct Hen {
    static constexpr int layer = 5;
    Body body;
    Tween<float> size{1};
    int updates = 0;
    bool lays = false;
    bool leaves = false;

    void update(Tick& t, Yard& yard, Id<Hen> self);
    void late_update(Tick& t, Yard& yard);
    void draw(Canvas& c) const { c.sprite("hen", body.at(c), {.scale = size.at(c)}); }
};

struct Egg {
    int layer = -1;
    int updates = 0;

    void update(Tick& /*t*/) { ++updates; }
    void draw(Canvas& c, const Yard& yard) const;
};

struct Stone {};
struct Dawn {};

struct Cover {
    static constexpr bool overlay = true;
};

struct Yard {
    struct Inner {
        Entities<Hen, Egg, Stone> entities;
    } inner;
    Events<Dawn> events;
    Pool<int> numbers;
    std::string order;
    std::vector<Camera> cameras;
    Vec2 nest{7, 8};

    void on(Tick& /*t*/, Dawn /*dawn*/) { order += "event "; }
    void load(Tick& t) { events.send(t, Dawn{}); }
    void update(Tick& t) {
        order += "scene ";
        if (t.input.pressed("pause")) t.push(Cover{});
    }
    void late_update(Tick& /*t*/) { order += "scene-late"; }
    void draw(Canvas& c) const {
        for (const Camera& camera : cameras) c.camera(camera);
        c.hud();
        c.layer(99);
    }
};

void Hen::update(Tick& t, Yard& yard, Id<Hen> self) {
    yard.order += "hen ";
    body.move(t);
    if (leaves) yard.inner.entities.remove(self);
    if (lays) {
        for (int i = 0; i < 300; ++i) yard.inner.entities.add(Hen{});
        yard.inner.entities.add(Egg{});
    }
    lays = false;
    ++updates;  // still this hen's memory, after all that
}

void Hen::late_update(Tick& /*t*/, Yard& yard) { yard.order += "hen-late "; }
void Egg::draw(Canvas& c, const Yard& yard) const { c.sprite("egg", yard.nest); }

class EntitiesInAScene : public testing::Test {
protected:
    [[nodiscard]] Vec2 hen_at(float alpha) const { return sim.draw(alpha).sprites("hen").at(0).pos; }

    Sim<Yard, Cover> sim;
    Yard& yard = sim.scene<Yard>();
    Entities<Hen, Egg, Stone>& entities = yard.inner.entities;
};

TEST_F(EntitiesInAScene, ATickRunsEventsThenUpdatesThenLateUpdates) {
    entities.add(Hen{});
    sim.tick();
    EXPECT_EQ(yard.order, "event hen scene hen-late scene-late");
}

TEST_F(EntitiesInAScene, NewcomersFirstUpdateOnTheNextTick) {
    const auto mother = entities.add(Hen{.lays = true});
    sim.tick();
    EXPECT_EQ(entities.size(), 302);
    EXPECT_EQ(entities.find(mother)->updates, 1);
    EXPECT_EQ(entities.pool<Egg>().begin()->updates, 0);
    sim.tick();
    EXPECT_EQ(entities.pool<Egg>().begin()->updates, 1);
}

TEST_F(EntitiesInAScene, OneThatRemovesItselfGetsNoLateUpdate) {
    const auto hen = entities.add(Hen{.leaves = true});
    sim.tick();
    EXPECT_EQ(yard.order, "event hen scene scene-late");
    EXPECT_EQ(entities.find(hen), nullptr);
}

TEST_F(EntitiesInAScene, OneLoopVisitsEveryKind) {
    entities.add(Stone{});
    entities.add(Egg{});
    entities.add(Hen{});
    std::vector<std::string> kinds;
    entities.each([&]<class Kind>(Kind& /*entity*/, Id<Kind> /*id*/) { kinds.push_back(detail::type_name<Kind>()); });
    EXPECT_THAT(kinds, ElementsAre("Hen", "Egg", "Stone"));
}

TEST_F(EntitiesInAScene, APlainPoolIsSettledToo) {
    const Id<int> first = yard.numbers.add(1);
    yard.numbers.remove(first);
    sim.tick();
    EXPECT_EQ(yard.numbers.add(2).index, first.index);
}

TEST_F(EntitiesInAScene, EachIsDrawnOnItsOwnLayer) {
    entities.add(Hen{});
    entities.add(Egg{.layer = -3});
    const DrawList list = sim.draw();
    EXPECT_EQ(list.sprites("hen").at(0).layer, 5);
    EXPECT_EQ(list.sprites("egg").at(0).layer, -3);
    EXPECT_EQ(list.sprites("egg").at(0).pos, (Vec2{7, 8}));
}

TEST_F(EntitiesInAScene, TheyAreDrawnInEachViewportByItsLastCamera) {
    entities.add(Hen{});
    yard.cameras = {{.center = {999, 999}, .viewport = {0, 0, 0.5f, 1}},
                    {.center = {10, 0}, .viewport = {0, 0, 0.5f, 1}},
                    {.center = {0, 20}, .viewport = {0.5f, 0, 0.5f, 1}}};
    const auto hens = sim.draw().sprites("hen");
    ASSERT_EQ(hens.size(), 2U);
    EXPECT_THAT(hens[0].in_view, test::near({150, 180}));
    EXPECT_THAT(hens[1].in_view, test::near({480, 160}));
}

TEST_F(EntitiesInAScene, ASpawnIntoAReusedSlotLeavesNoStreakAndInheritsNoTween) {
    const auto old = entities.add(Hen{.body = {.vel = {600, 0}}});
    sim.tick(30);
    entities.find(old)->size = Tween<float>(1, 9, {.start = {.clock = Clock::game}, .length = 1_s});
    entities.remove(old);
    sim.tick();
    ASSERT_EQ(entities.add(Hen{.body = {.pos = {500, 300}}}).index, old.index);
    for (const float alpha : {0.0f, 0.5f, 0.99f}) EXPECT_EQ(hen_at(alpha), (Vec2{500, 300}));
    sim.tick(10);
    EXPECT_EQ(sim.draw().sprites("hen").at(0).scale, (Vec2{1, 1}));
}

TEST_F(EntitiesInAScene, ATeleportIsNeverDrawnOnTheWay) {
    const auto hen = entities.add(Hen{.body = {.pos = {29, 0}, .vel = {60, 0}}});
    sim.tick();
    EXPECT_THAT(hen_at(0.5f), test::near({29.5f, 0}));
    entities.find(hen)->body.place({-30, 0});
    for (const float alpha : {0.0f, 0.5f, 0.99f}) EXPECT_EQ(hen_at(alpha), (Vec2{-30, 0}));
}

TEST_F(EntitiesInAScene, UnderAnOverlayTheyHoldOnePosition) {
    entities.add(Hen{.body = {.pos = {10, 0}, .vel = {120, 0}}});
    sim.input().tap("pause");
    sim.tick();
    // The tick that pushed the overlay still has its motion to show; after it nothing moves, whatever the blend.
    sim.tick();
    for (int frame = 0; frame < 100; ++frame) {
        if (frame % 12 < 5) sim.tick();
        EXPECT_THAT(hen_at(static_cast<float>(frame * 5 % 12) / 12), test::near({12, 0}, 0));
    }
}

}  // namespace
