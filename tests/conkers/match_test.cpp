// Conkers on the simulated network.
#include "game.hpp"
#include "net/matches.hpp"

namespace match_test {
namespace {

template <class... Scenes>
test::PartyGame played_by_bots(std::type_identity<Sim<Scenes...>> /*game*/, test::TickNumber last) {
    const auto bot = [](const Simulation& game, test::TickNumber /*tick*/, VirtualInput input) {
        conkers::autopilot(game, input);
    };
    return {detail::list_scenes<Scenes...>(), {.assets = open_assets(CONKERS_PAK).value()}, bot, last};
}

TEST(ConkersOnline, ThreeSeatsAt150MillisecondsWithLossSeeTheReplayAndEndOnOneHash) {
    constexpr int last = 3000;
    Party party(played_by_bots(std::type_identity<conkers::Game>(), last), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.05f));
    party[1].language = "ar";
    party[2].language = "ja";
    ASSERT_TRUE(party.run_until([&] { return party[1].game.top<conkers::Replay>() != nullptr; }, 48_s));
    party.run(1_s);
    for (Machine& machine : party.machines())
        EXPECT_THAT(machine.draw().sprites("backdrops/orchard"), testing::SizeIs(1));
    expect_one_ending(party, {0, 1, 2}, last);
    for (Machine& machine : party.machines()) EXPECT_GT(machine.stats.rollbacks, 100U);
}

TEST(ConkersOnline, AGuestTakesOverABotInMidRoundAndHandsItBackOnLeaving) {
    Party party(played_by_bots(std::type_identity<conkers::Game>(), 100'000), 2);
    const auto people = [&] {
        const auto* round = party[0].game.find<conkers::Round>();
        return round == nullptr ? 0 : std::ranges::count_if(round->brawl.balloons, &conkers::Balloon::person);
    };
    party.add().host();
    ASSERT_TRUE(party.run_until([&] { return people() == 1; }, 10_s));
    party.add(line_for(150_ms)).join();
    ASSERT_TRUE(party.run_until([&] { return people() == 2; }, 5_s));
    party[1].leave();
    ASSERT_TRUE(party.run_until([&] { return people() == 1; }, 5_s));
    EXPECT_EQ(party[0].game.find<conkers::Round>()->brawl.balloons.size(), 4U);
    EXPECT_EQ(party[0].match().stats().desyncs, 0U);
}

}  // namespace
}  // namespace match_test
