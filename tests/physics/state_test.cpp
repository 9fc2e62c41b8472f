#include <rondo/sim.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/convert.hpp>

#include "physics/skirmish.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using test::near;
using test::Skirmish;

TEST(PhysicsState, ACopyAndAReloadedSaveContinueExactlyAsTheOriginal) {
    Skirmish original{.population = 80};
    while (original.count < 90) original.tick();
    ASSERT_GT(original.contacts.all().size(), 40U);

    Skirmish copy = original;
    // This one's scratch memory holds another world.
    Skirmish overwritten{.rng = Rng(7), .population = 200};
    while (overwritten.count < 200) overwritten.tick();
    overwritten = original;
    Skirmish loaded;
    const detail::Type& type = detail::type_of<Skirmish>();
    ASSERT_TRUE(
        detail::from_document(detail::to_document(type, &original), type, &loaded, detail::UnknownFields::refuse));
    Skirmish forgetful = original;
    forgetful.contacts = Contacts(original.contacts.options);

    while (original.count < 360) {
        for (Skirmish* game : {&original, &copy, &overwritten, &loaded, &forgetful}) game->tick();
        for (const Skirmish* game : {&copy, &overwritten, &loaded}) {
            ASSERT_EQ(hash_of(*game), hash_of(original)) << "in tick " << original.count;
        }
    }
    EXPECT_NE(hash_of(forgetful.debris), hash_of(original.debris)) << "the contacts should have mattered";
}

// Every compiler and processor must give this number. A change to it changes every game's replays.
TEST(PhysicsState, TenMinutesOfPlayGiveTheSameBitsOnEveryMachine) {
    Skirmish game;
    while (game.count < 36'000) game.tick();
    EXPECT_EQ(game.trace, 10'895'939'322'583'130'288ULL);
}

struct Foe {
    Body body;
};
struct Dart {
    Body body;
    void update(Tick& t) { body.move(t); }
};
struct Gallery {
    Entities<Foe, Dart> entities;
    Contacts contacts;
    FlowField field;
    SlideResult footing;
    int kills = 0;

    void load(Tick&) {
        entities.add(Foe{{.pos = {250, 0}, .vel = {0, 60}, .radius = 8}});
        for (const float y : {0.0f, 4.0f}) {
            entities.add(Dart{{.pos = {0, y}, .vel = {6000, 0}, .radius = 1, .sensor = true}});
        }
    }
    void update(Tick& t) {
        contacts.step(t, entities).each<Dart, Foe>([&](Dart&, Foe&, auto hit) {
            entities.remove(hit.a);
            entities.remove(hit.b);
            ++kills;
        });
    }
};

TEST(PhysicsState, AScenesEntitiesCollideAndItsSnapshotDoesToo) {
    Sim<Gallery> sim;
    sim.tick(2);
    Sim<Gallery> snapshot = sim;
    sim.tick(2);
    snapshot.tick(2);
    EXPECT_EQ(sim.scene<Gallery>().kills, 1);
    ASSERT_EQ(sim.scene<Gallery>().entities.size(), 1);
    EXPECT_THAT(sim.scene<Gallery>().entities.pool<Dart>().begin()->body.pos, near({400, 0}, 0.01f));
    EXPECT_EQ(snapshot.hash(), sim.hash());
}

}  // namespace
