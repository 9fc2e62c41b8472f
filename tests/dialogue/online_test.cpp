// A dialogue in a match, on the simulated network.
#include "dialogue/stories.hpp"
#include "net/party.hpp"

namespace {

using namespace rondo;

// Either player goes on, and each takes the option of their own number.
struct Tavern {
    DialogueRunner talk;
    std::array<int, 2> rounds{};  // that each has paid for

    void load(Tick& /*t*/) { talk.start("Start"); }
    void update(Tick& t) {
        for (int player = 0; player < 2; ++player) {
            if (t.input.player(player).pressed("confirm"))
                talk.options().empty() ? talk.advance() : talk.choose(player);
        }
        talk.update(t, {{"pay", [&](int player) { ++rounds.at(player); }}});
    }
};

TEST(DialogueOnline, BothPlayersChooseAndEveryMachineEndsAsAPlainReplayDoes) {
    const Catalog assets =
        test::story(test::node("<<once>>\nWelcome.\n<<endonce>>\n=> Who pays {dice(100)}?\n=> Whose round?\n"
                               "-> Mine\n  <<pay 0>>\n-> No, mine\n  <<pay 1>>\n<<detour Drink>>\n<<jump Start>>") +
                    test::node("<<set $drunk += 1>>\n<<wait 0.1>>", "Drink"));
    const auto press = [](const Simulation& game, test::TickNumber tick, VirtualInput input) {
        if (Rng(tick * 2 + game.match().players.at(0)).chance(0.1f)) input.tap("confirm");
    };
    test::Party party({detail::list_scenes<Tavern>(), {.assets = assets}, press, 400}, 1);
    party.gather(2, test::line_for(150_ms, 30_ms, 0.05f));
    ASSERT_TRUE(party.run_out(30_s));

    const auto replayed = party.replay(party[0].confirmed());
    for (test::Machine& machine : party.machines()) {
        EXPECT_EQ(machine.game.ticks(), 400U);
        EXPECT_EQ(machine.game.hash(), replayed);
        EXPECT_GT(machine.stats.rollbacks, 0U);
        const Tavern& tavern = *machine.confirmed().view().find<Tavern>();
        EXPECT_THAT(tavern.rounds, testing::Each(testing::Gt(0)));
        EXPECT_EQ(tavern.talk.get(assets, "$drunk").number(), static_cast<float>(tavern.rounds[0] + tavern.rounds[1]));
    }
}

}  // namespace
