#include "physics/scrapyard.hpp"

#include <rondo/physics/parallel/lanes.hpp>
#include <rondo/physics/rigid/step/records.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/reflect/reflect.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using test::Scrapyard;

TEST(RigidState, ACopyALoadedSaveAndARollbackGoOnToTheSameBits) {
    Scrapyard original;
    // This one's scratch memory holds another world.
    Scrapyard overwritten{.rng = Rng(7), .population = 120};
    while (overwritten.count < 150) overwritten.tick();
    Scrapyard rolled;
    const detail::Type& type = detail::type_of<Scrapyard>();
    for (int round = 0; round < 5; ++round) {
        Scrapyard copy = original;
        overwritten = original;
        Scrapyard loaded;
        ASSERT_TRUE(
            detail::from_document(detail::to_document(type, &original), type, &loaded, detail::UnknownFields::refuse));
        for (int i = 0; i < 110; ++i) {
            // It runs ahead on a wrong guess, and comes back.
            if (i % 10 == 1) {
                const Scrapyard confirmed = rolled;
                rolled.rng = Rng(i);
                rolled.machines.back().wake();
                for (int ahead = 0; ahead < 5; ++ahead) rolled.tick();
                rolled = confirmed;
            }
            for (Scrapyard* game : {&original, &copy, &overwritten, &loaded, &rolled}) game->tick();
            for (const Scrapyard* game : {&copy, &overwritten, &loaded, &rolled})
                ASSERT_EQ(hash_of(*game), hash_of(original)) << "in tick " << original.count;
        }
        for (int i = 0; i < 20; ++i) overwritten.tick();
    }
}

// One island that is large enough to be shared among threads, and many small ones.
struct ManyBoxes {
    std::vector<RigidBody> boxes{RigidBody::wall({-9000, 0, 18'000, 20})};
    Contacts contacts{{.gravity = {0, 320}}};
};

TEST(RigidState, NeitherTheWidthOfVectorsNorTheCountOfThreadsChangesABit) {
    const auto outcome = [](int lanes, int threads) {
        detail::limit_lanes(lanes);
        set_physics_threads(threads);
        Scrapyard yard{.population = 250};
        while (yard.count < 240) yard.tick();
        ManyBoxes many;
        for (int row = 0; row < 80; ++row) {
            for (int i = 0; i < 80 - row; ++i)
                many.boxes.push_back({.pos = Vec2(Vec2i{2 * i + row, -2 * row - 1}) * 16, .size = {32, 32}});
            for (int i = 0; i < 10; ++i)
                many.boxes.push_back({.pos = Vec2(Vec2i{-50 * row - 99 + i, -17 - 33 * i}),
                                      .size = {32, 32},
                                      .rolling_resistance = row == 7 ? 0.1f : 0});
        }
        for (std::uint32_t tick = 1; tick <= 12; ++tick) many.contacts.step({.count = tick}, many.boxes);
        return std::pair{hash_of(yard), hash_of(many)};
    };
    const auto narrow = outcome(1, 1);
    for (const auto& [lanes, threads] : {std::pair{4, 3}, {8, 1}, {16, 2}})
        EXPECT_EQ(outcome(lanes, threads), narrow) << lanes;
    set_physics_threads(0);
}

// Every compiler and processor must give this number. A change to it changes every game's replays.
TEST(RigidState, HalfAMinuteOfPlayGivesTheSameBitsOnEveryMachine) {
    Scrapyard yard;
    while (yard.count < 1800) yard.tick();
    EXPECT_EQ(yard.trace, 3'143'011'494'071'865'071ULL);
}

TEST(RigidState, ASaveWithNumbersThatNoStepTakesIsRefused) {
    const auto loads = [](auto&& spoil) {
        Scrapyard saved;
        spoil(saved);
        Scrapyard loaded;
        const detail::Type& type = detail::type_of<Scrapyard>();
        return detail::from_document(detail::to_document(type, &saved), type, &loaded, detail::UnknownFields::refuse)
            .has_value();
    };
    EXPECT_TRUE(loads([](Scrapyard& yard) { yard.contacts.options.sub_steps = 64; }));
    EXPECT_FALSE(loads([](Scrapyard& yard) { yard.contacts.options.sub_steps = 0; }));
    EXPECT_FALSE(loads([](Scrapyard& yard) { yard.contacts.options.sub_steps = 65; }));
    EXPECT_FALSE(loads([](Scrapyard& yard) { yard.contacts.options.iterations = 0; }));
    EXPECT_FALSE(loads([](Scrapyard& yard) { yard.contacts.options.gravity.y = 1e30f; }));
    EXPECT_FALSE(loads([](Scrapyard& yard) { yard.tiles.friction = -1; }));
}

// Shows each field of a class that lists them.
template <class Wanted>
Wanted& field_in(auto& value) {
    Wanted* found = nullptr;
    auto look = [&]<class Field>(std::string_view, Field& field) {
        if constexpr (std::is_same_v<Field, Wanted>) found = &field;
    };
    value.reflect(look);
    return *found;
}

TEST(RigidState, AForgedStateIsRefusedOrRunsSafely) {
    Scrapyard sound;
    while (sound.count < 150) sound.tick();
    ASSERT_FALSE(field_in<detail::RigidState>(sound.contacts).resting.empty());
    Rng rng(2);
    int refused = 0;
    testing::internal::CaptureStderr();
    for (int round = 0; round < 500; ++round) {
        Scrapyard forged = sound;
        auto& state = field_in<detail::RigidState>(forged.contacts);
        const auto spoil = [&](void* first, std::size_t bytes) {
            const std::array<std::uint32_t, 6> choices{0, 1, rng.bits() % 90, rng.bits(), 0x7f7fffff, 0x80000005};
            const std::uint32_t word = choices[rng.bits() % 6];
            std::memcpy(static_cast<char*>(first) + rng.bits() % (bytes / 4) * 4, &word, 4);
        };
        for (auto* words : {&state.slots, &state.awake.edit(), &state.resting.edit()}) {
            if (rng.chance(0.6f)) spoil(words->data(), 4 * words->size());
        }
        spoil(&detail::unsealed(forged.machines[rng.bits() % forged.machines.size()].trail),
              sizeof(detail::RigidTrail));
        auto& joints = field_in<std::vector<detail::JointRecord>>(forged.joints);
        auto& joint = joints[rng.bits() % joints.size()];
        spoil(&joint.reading, sizeof joint - sizeof joint.options);
        if (!state.well_formed() || !forged.joints.well_formed()) {
            ++refused;
            continue;
        }
        static_cast<void>(forged.contacts.all());
        for (int i = 0; i < 3; ++i) forged.tick();
        ASSERT_TRUE(state.well_formed()) << "in round " << round;
        for (const RigidBody& body : forged.machines) ASSERT_TRUE(std::isfinite(body.pos.x + body.pos.y + body.angle));
    }
    testing::internal::GetCapturedStderr();
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(30), testing::Lt(350)));

    RigidShape shape = RigidShape::box({4, 4});
    field_in<std::vector<detail::ShapePiece>>(shape)[0].convex.count = 900;
    EXPECT_FALSE(shape.well_formed());
}

}  // namespace
