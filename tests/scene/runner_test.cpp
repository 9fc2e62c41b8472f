#include <rondo/run/rollback_check.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;

struct Shout {
    std::uint64_t tick = 0;
};

struct Duel {
    std::uint64_t mix = 0;

    void update(Tick& t) {
        mix = mix * 31 + t.rng.bits() + (t.input.down("fire") ? 1 : 0);
        if (t.input.down("fire")) t.emit(Shout{t.tick});
    }
};

// A peer that is told the true input of each tick only when it confirms it, and notes what leaves it.
struct LatePeer : detail::InputSource, detail::Watcher, detail::RequestSink {
    explicit LatePeer(std::vector<bool> fires) : truth(std::move(fires)) {}

    Expected<detail::InputFrame> next_input(const detail::World& world) override {
        VirtualInput(latch, world.actions()).hold("fire", truth.at(world.ticks()));
        return latch.take();
    }
    Expected<> after_tick(const detail::ConfirmedTick& tick) override {
        hashes.push_back(tick.hash());
        return {};
    }
    void on_shown(const detail::World& world) override { shown.push_back(world.ticks()); }
    bool carry_out(detail::World& world) override {
        for (const detail::Request& request : world.output().requests) shouts.push_back(request.as<Shout>()->tick);
        return false;
    }

    std::vector<bool> truth;
    detail::InputLatch latch;
    std::vector<std::uint64_t> hashes;
    std::vector<std::uint64_t> shown;
    std::vector<std::uint64_t> shouts;
    detail::World game = test::world_of(Sim<Duel>());
    detail::Runner runner{game, *this, {this}, this};
};

TEST(Runner, AnyMixOfPredictingAndConfirmingEndsAsAPlainRunDoesAndTellsOfEachTickOnce) {
    constexpr std::uint64_t ticks = 60;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Rng rng(seed);
        std::vector<bool> fires;
        std::vector<std::uint64_t> every_tick;
        std::vector<std::uint64_t> shouts;
        for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
            every_tick.push_back(tick);
            fires.push_back(rng.chance(0.4f));
            if (fires.back()) shouts.push_back(tick);
        }
        LatePeer plain(fires);
        ASSERT_TRUE(plain.runner.run_to(ticks));

        LatePeer late(fires);
        while (late.runner.confirmed().ticks() < ticks) {
            if (late.game.ticks() < ticks && rng.chance(0.55f)) {
                late.runner.predict();
            } else {
                ASSERT_TRUE(late.runner.tick());
            }
            ASSERT_EQ(late.game.ticks(), late.runner.confirmed().ticks() + late.runner.ticks_ahead());
        }
        EXPECT_EQ(late.game.hash(), plain.game.hash());
        EXPECT_EQ(late.hashes, plain.hashes);
        EXPECT_EQ(late.shouts, shouts);
        EXPECT_EQ(late.shown, every_tick);
    }
}

TEST(Runner, AWrongGuessIsTakenOutOfTheWorldOnShowAtOnce) {
    LatePeer plain({true, true, true});
    ASSERT_TRUE(plain.runner.run_to(3));

    LatePeer late({true, true, true});
    for (int i = 0; i < 3; ++i) late.runner.predict();
    EXPECT_NE(late.game.hash(), plain.game.hash());
    EXPECT_THAT(late.shouts, testing::IsEmpty());
    ASSERT_TRUE(late.runner.tick());
    EXPECT_EQ(late.runner.ticks_ahead(), 2);
    EXPECT_EQ(late.game.hash(), plain.game.hash());
    EXPECT_THAT(late.shouts, testing::ElementsAre(1));
}

TEST(Runner, GoesBackOnlyAsFarAsTheLastGuessThatWasSure) {
    LatePeer plain({false, false, false, false, false, false, true, false});
    ASSERT_TRUE(plain.runner.run_to(8));

    LatePeer late(plain.truth);
    for (int i = 0; i < 8; ++i) late.runner.predict();
    std::vector<detail::InputFrame> guesses(8, {.view = late.game.state().seat.view});
    EXPECT_EQ(late.runner.revise(guesses, 5), 0);
    guesses[6].use_player(0).down = std::uint64_t{1} << late.game.actions().index_of("fire");
    const std::uint64_t steps = late.runner.steps();
    EXPECT_EQ(late.runner.revise(guesses, 5), 3);
    EXPECT_EQ(late.runner.steps() - steps, 3U);
    EXPECT_EQ(late.game.hash(), plain.game.hash());

    // Even that may prove wrong.
    std::swap(guesses[1], guesses[6]);
    EXPECT_EQ(late.runner.revise(guesses, 5), 8);
    std::swap(guesses[1], guesses[6]);
    EXPECT_EQ(late.runner.revise(guesses, 8), 8);
    EXPECT_EQ(late.game.hash(), plain.game.hash());
}

// Its cache is right for as long as ticks only go forwards, so a copy that runs beside it sees nothing wrong.
struct Cached {
    std::uint64_t best = 0;

    void update(Tick& t) {
        static std::uint64_t highest = 0;
        highest = std::max(highest, t.tick);
        best += highest;
    }
};

template <class Scene>
std::string rolled_back() {
    detail::World game = test::world_of(Sim<Scene>());
    test::GivenInput idle;
    detail::RollbackCheck check;
    return test::error_of(detail::Runner(game, idle, {&check}).run_to(20));
}

TEST(RollbackCheck, PassesAPlainValueAndNamesTheFieldThatDoesNotGoBack) {
    EXPECT_EQ(rolled_back<Duel>(), "(no error)");
    EXPECT_THAT(rolled_back<Cached>(),
                testing::HasSubstr("at tick 2: the game and a rollback of it differ: Cached.best"));
}

}  // namespace
