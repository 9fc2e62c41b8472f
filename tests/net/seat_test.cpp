#include <ranges>

#include "net/tug.hpp"
#include "support/print.hpp"
#include "support/world.hpp"

// What is each seat's own in a match.
namespace seat_test {
namespace {

using namespace rondo;
using test::line_for;
using test::Machine;
using test::Party;
using test::tug::Medals;
using test::tug::Taste;
using test::tug::Trophy;
using test::tug::Tug;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class... Scenes>
test::PartyGame game_of() {
    return {detail::list_scenes<Scenes...>()};
}

template <class Scene>
const Scene& at(Machine& machine) {
    return *machine.confirmed().view().find<Scene>();
}

detail::SharedState& shared_of(Machine& machine) { return test::world_of(machine.game).state().shared; }

// Gathers, and runs until all play.
void seat(Party& party, int players, Duration round_trip = 150_ms) {
    party.gather(players, line_for(round_trip));
    party.run(2_s);
}

void tap(Party& party, int index, HashedName action) {
    party[index].input().tap(action);
    party.run(700_ms);
}

TEST(OnlineSeat, CarriesOutItsOwnPlayersRequestsOnceAndOnlyForConfirmedTicks) {
    Party party(test::tug::game(900), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.05f));
    party.run(4_s);
    // It goes on predicting presses that the host will never have.
    party[2].line.filter = [](SeatId /*to*/, Bytes& /*datagram*/) { return false; };
    party[2].input().tap("confirm");
    party.run(1500_ms);
    party[2].line.filter = {};
    ASSERT_TRUE(party.run_out(20_s));
    for (const int player : {0, 1, 2}) {
        EXPECT_GT(at<Tug>(party[0]).presses[player], 5);
        EXPECT_EQ(party[player].carried_out<Trophy>().size(), at<Tug>(party[0]).presses[player]);
    }
}

TEST(OnlineSeat, BringsItsProfileAndKeepsOnlyThat) {
    Party party(game_of<Tug>(), 1);
    for (int index = 0; index < 3; ++index) {
        Machine& machine = party.add(line_for(100_ms));
        shared_of(machine).get<Medals>().won = 100 * (index + 1);
        shared_of(machine).get<Medals>(1).won = 7;  // its own second player's
        index == 0 ? machine.host() : machine.join();
        party.run(1500_ms);
    }
    for (const int index : {0, 1, 1, 2, 2, 2}) tap(party, index, "confirm");
    for (const int player : {0, 1, 2}) EXPECT_EQ(party[2].game.shared<Medals>(player).won, 101 * (player + 1));

    // The founder's profile stays in the world, and the new host does not take it for its own.
    party[0].goes_home = party[1].goes_home = party[2].goes_home = true;
    for (const int index : {0, 1, 2}) {
        EXPECT_EQ(party[index].online().home()->shared().get<Medals>().won, 101 * (index + 1));
        party[index].leave();
        party.run(2_s);
        EXPECT_EQ(party[index].game.shared<Medals>().won, 101 * (index + 1));
        EXPECT_EQ(party[index].game.shared<Medals>(1).won, 7);
        EXPECT_EQ(party[index].game.shared<Medals>(2).won, 0);
    }
    EXPECT_EQ(at<Tug>(party[0]).presses[2], 3) << "the founder keeps the game";
    EXPECT_EQ(at<Tug>(party[2]).presses[2], 0) << "a guest has its own again";
}

TEST(OnlineSeat, MayHaveSeveralPlayersAndTakesLongTextWhole) {
    Party party(game_of<Tug>(), 1);
    party.add().host(0, 2);
    party.run(100_ms);
    party.add(line_for(100_ms, 20_ms, 0.1f)).join(2);
    party.run(2_s);
    EXPECT_THAT(party[1].game.match().players, ElementsAre(2, 3));
    std::string paste;
    for (int i = 0; i < 300; ++i) paste += "aé€";
    party[1].input().player(3).tap("confirm");
    party[1].input().type(paste);
    party[1].input().reply(replies::FocusLost{});
    party.run(2_s);
    EXPECT_THAT(at<Tug>(party[0]).presses, ElementsAre(0, 0, 0, 1, 0, 0, 0, 0));
    EXPECT_EQ(at<Tug>(party[0]).typed, paste);
    EXPECT_THAT(at<Tug>(party[0]).news, testing::Not(testing::Contains("paused")));
    EXPECT_EQ(party[1].online().home()->shared().get<Medals>(1).won, 1);
}

struct Options {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    using Message = Trophy;

    void update(Tick& t) const {
        if (t.input.pressed("fire")) t.shared<Taste>().shake += 1;
        if (t.input.pressed("fire")) t.play("click");
        if (t.input.pressed("confirm")) t.send(Trophy{});
        if (t.input.pressed("back")) t.pop();
    }
};

struct Den {
    int updates = 0;
    int shake = 0;
    int fired = 0;
    bool loaded = false;
    std::vector<int> senders;

    void update(Tick& t) {
        updates += 1;
        shake = t.shared<Taste>().shake;
        loaded = t.assets.loaded("cave");
        for (int player = 0; player < max_players; ++player) {
            const Input input = t.input.player(player);
            const auto theirs = t.for_player(player);
            fired += input.pressed("fire") ? 1 : 0;
            if (input.pressed("pause")) t.push(Options{});
            if (input.pressed("back")) t.quit();
            if (input.pressed("confirm")) t.rumble(1, 1_s, player);
            if (input.pressed("confirm")) t.rebind("fire", Keyboard::k, AxisSide::none, player);
            if (input.pointer.pressed) t.load_game("den");
        }
        if (t.input.player(t.roster().host).pressed("move")) t.save_game("den");
        if (t.input.pressed("aim")) t.load_group("cave");
    }
    void on(Tick& t, Trophy /*sent*/) { senders.push_back(t.player()); }
    void draw(Canvas& c) const {
        c.text({}, "player {} shakes {} with {}", c.local_player(), c.shared<Taste>().shake,
               c.control_label("fire", {.player = c.local_player()}));
    }
};

TEST(OnlineSeat, ALocalSceneOpensAtOneSeatEditsItsSettingsAndPausesNothing) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 2);
    tap(party, 1, "pause");
    EXPECT_NE(party[1].game.top<Options>(), nullptr);
    EXPECT_EQ(party[0].game.top<Options>(), nullptr);
    for (const char* action : {"fire", "fire", "confirm"}) tap(party, 1, HashedName(action));
    EXPECT_EQ(at<Den>(party[0]).updates, party[0].confirmed().ticks());
    EXPECT_EQ(at<Den>(party[0]).fired, 0);
    EXPECT_THAT(at<Den>(party[0]).senders, ElementsAre(1));
    EXPECT_EQ(party[1].shots.size(), 2U);

    tap(party, 0, "pause");
    tap(party, 0, "fire");
    EXPECT_EQ(at<Den>(party[1]).shake, 1) << "ticks see the host's";
    EXPECT_TRUE(party[0].draw().says("player 0 shakes 1"));
    EXPECT_TRUE(party[1].draw().says("player 1 shakes 2"));
    for (const int index : {0, 1}) EXPECT_EQ(party[index].online().home()->shared().get<Taste>().shake, index + 1);
}

TEST(OnlineSeat, AGuestWhoIsAloneHasTheFirstPlayersControls) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 3);
    EXPECT_TRUE(party[2].draw().says("player 2 shakes 0 with Space"));
    tap(party, 2, "confirm");
    EXPECT_EQ(party[2].carried_out<requests::Rumble>().at(0).player, 0);
    EXPECT_EQ(party[2].carried_out<requests::Rebind>().at(0).binding.player, 0);
    EXPECT_THAT(party[0].requests, IsEmpty());
}

TEST(OnlineSeat, AGuestsQuitLeavesTheMatchAndTheHostsEndsTheGame) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 3);
    tap(party, 2, "back");
    EXPECT_TRUE(party[2].over() && party[2].online().quits());
    party.run(500_ms);
    EXPECT_EQ(party[1].game.roster().count(), 2);
    tap(party, 0, "back");
    ASSERT_TRUE(party.run_out(1_s));
    EXPECT_TRUE(party[1].game.finished() && !party[1].online().quits());
    EXPECT_EQ(party[1].game.hash(), party[0].game.hash());
}

void push(Party& party, int index, HashedName stick) {
    party[index].input().axis(stick, {1, 0});
    party.run(100_ms);
    party[index].input().axis(stick, {});
    party.run(700_ms);
}

std::vector<std::string> slots_of(Machine& machine) {
    const auto listed = machine.slots.carry_out({{.verb = detail::SlotJob::Verb::list}});
    return listed.at(0).slots | std::views::transform(&SlotInfo::name) | std::ranges::to<std::vector>();
}

TEST(OnlineSeat, TheHostsLoadedGameGoesToEveryoneAndAnHeirsSlotsAreLeftAlone) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 3);
    push(party, 0, "move");
    tap(party, 1, "fire");
    EXPECT_EQ(at<Den>(party[2]).fired, 1);
    party[1].input().click({});
    party.run(1_s);
    for (Machine& machine : party.machines()) EXPECT_EQ(at<Den>(machine).fired, 0);
    EXPECT_THAT(slots_of(party[0]), ElementsAre("den"));

    party[0].leave();
    party.run(2_s);
    const int heir = party[1].match().hosting() ? 1 : 2;
    tap(party, 1, "fire");
    push(party, heir, "move");
    tap(party, 1, "fire");
    party[3 - heir].input().click({});
    party.run(1_s);
    for (const int index : {1, 2}) {
        EXPECT_EQ(at<Den>(party[index]).fired, 1);
        EXPECT_THAT(slots_of(party[index]), IsEmpty());
        EXPECT_EQ(party[index].match().stats().desyncs, 0U);
    }
}

TEST(OnlineSeat, AGroupHasArrivedWhenItHasAtEverySeat) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 3);
    party[2].has_groups = false;
    push(party, 0, "aim");
    EXPECT_FALSE(at<Den>(party[0]).loaded);
    party[2].has_groups = true;
    party.run(1_s);
    for (Machine& machine : party.machines()) EXPECT_TRUE(at<Den>(machine).loaded);
}

TEST(OnlineSeat, ASeatThatNeverGetsAGroupIsNotWaitedForForEver) {
    Party party(game_of<Den, Options>(), 1);
    seat(party, 2);
    party[1].has_groups = false;
    push(party, 0, "aim");
    party.run(30_s);
    EXPECT_TRUE(at<Den>(party[0]).loaded);
}

struct Desk {
    MenuPanel menu;
    std::vector<std::string> errors;

    void update(Tick& t) {
        for (const auto& saved : t.replies<replies::SlotSaved>()) errors.push_back(saved.error);
        for (const auto& left : t.replies<replies::PlayerLeft>()) t.emit(requests::SaveGame{"hero"}, left.player);
        MenuBuilder rows = menu.update(t);
        if (rows.button("Save")) t.save_game("auto");
    }
};

TEST(OnlineSeat, AMenuThatFallsToAnotherHostIsAnsweredAndWritesOverNobodysSlots) {
    Party party(game_of<Desk>(), 1);
    seat(party, 3);
    party[2].leave();
    party.run(1_s);
    party[0].hidden = true;
    party.run(3_s);
    tap(party, 1, "confirm");
    party[0].vanish();
    party.run(1_s);
    tap(party, 1, "confirm");
    EXPECT_THAT(at<Desk>(party[1]).errors, ElementsAre("", "slot 'auto': its player is away", "", ""));
    for (Machine& machine : party.machines()) EXPECT_THAT(slots_of(machine), IsEmpty());
}

// A press bangs at once. Holding `fire` rings after six ticks.
struct Bell {
    int held = 0;

    void update(Tick& t) {
        const Input input = t.input.player(1);
        if (input.pressed("confirm")) t.play("bang");
        held = input.down("fire") ? held + 1 : 0;
        if (held == 6) t.play("ring");
    }
};

TEST(OnlineSeat, ASoundPlaysOnceStartsPartWayIfFoundLateAndIsCancelledIfUndone) {
    Party party(game_of<Bell>(), 1);
    seat(party, 2, 300_ms);
    tap(party, 1, "confirm");
    ASSERT_EQ(party[0].shots.size(), 1U);
    ASSERT_EQ(party[1].shots.size(), 1U);
    EXPECT_NEAR(party[0].shots[0].late.seconds(), 0.15 - 3.0 / 60, 0.04);
    EXPECT_EQ(party[1].shots[0].late, Duration{});
    EXPECT_THAT(party[0].cancelled, IsEmpty());

    party[1].input().press("fire");
    party.run(50_ms);
    party[1].input().release("fire");
    party.run(1_s);
    EXPECT_EQ(party[1].shots.size(), 1U);
    ASSERT_EQ(party[0].shots.size(), 2U) << "it guessed that the button stayed down";
    EXPECT_THAT(party[0].cancelled, ElementsAre(party[0].shots[1].serial));
}

TEST(SoundLedger, ASoundThatARollbackMovesALittleIsNotPlayedAgain) {
    const auto list_of = [](std::uint64_t tick, int bangs) {
        return SoundList{tick, 1_s / 60 * static_cast<double>(tick), std::vector(bangs, PlayedSound{"bang"})};
    };
    detail::SoundLedger ledger;
    SoundList first = list_of(10, 1);
    ledger.settle(first);
    ledger.revise(list_of(10, 0));
    ledger.revise(list_of(12, 2));
    SoundList later = list_of(15, 0);
    ledger.settle(later);
    EXPECT_THAT(later.cancelled, IsEmpty());
    ASSERT_EQ(later.shots.size(), 1U);
    EXPECT_EQ(later.shots[0].late, 50_ms);
}

struct Foyer {
    static constexpr bool local = true;
    struct Result {};

    OnlineLobby lobby;

    void update(Tick& t) {
        if (lobby.update(t) == OnlineLobby::Choice::start) t.pop(Result{});
    }
    void draw(Canvas& c) const { lobby.draw(c); }
};

struct Porch {
    bool started = false;
    std::vector<std::string> troubles;

    void load(Tick& t) const { t.push(Foyer{}); }
    void update(Tick& t) {
        for (const auto& ended : t.replies<replies::MatchEnded>()) troubles.push_back(ended.trouble);
        for (const auto& joined : t.replies<replies::PlayerJoined>()) {
            const auto theirs = t.for_player(joined.player);
            if (joined.player != t.roster().host) t.push(Foyer{});
        }
    }
    void on(Tick& /*t*/, Foyer::Result /*start*/) { started = true; }
};

void choose(Party& party, int index, std::string_view label) {
    const MenuPanel& menu = party[index].game.top<Foyer>()->lobby.panel();
    const auto row = std::ranges::find_if(
        menu.rows(), [&](const MenuRow& one) { return detail::label_of(one).localized(Catalog()).contains(label); });
    ASSERT_NE(row, menu.rows().end()) << label;
    party[index].input().click(menu.row_area(static_cast<int>(row - menu.rows().begin()), {0, 0, 640, 360}).center());
    party.run(200_ms);
}

TEST(OnlineLobby, HostsJoinsShowsTheInvitationAndThePingsRemovesAndStarts) {
    Party party(game_of<Porch, Foyer>(), 1);
    for (int i = 0; i < 2; ++i) party.add(line_for(100_ms)).goes_home = true;
    party.run(200_ms);
    choose(party, 0, "Host a match");
    party.run(500_ms);
    EXPECT_TRUE(party[0].draw().says("the invitation"));
    choose(party, 0, "Copy");
    choose(party, 1, "Invitation");
    party[1].input().type(party[0].clipboard);
    tap(party, 1, "confirm");
    choose(party, 1, "Join");
    party.run(2_s);
    EXPECT_TRUE(party[1].draw().says("Player 1 (host)"));
    EXPECT_TRUE(party[1].draw().says(format_text("Player 2 (you)   {} ms", party[1].game.match().pings[1])));
    EXPECT_NEAR(party[1].game.match().pings[1], 117, 20);

    choose(party, 0, "Locked");
    choose(party, 0, "remove");
    choose(party, 0, "Start");
    party.run(500_ms);
    EXPECT_EQ(party[0].game.roster(), (MatchRoster{{PlayerPresence::here}, 0, true}));
    EXPECT_TRUE(at<Porch>(party[0]).started);
    EXPECT_THAT(at<Porch>(party[1]).troubles, ElementsAre("the host has removed you"));
}

struct Foreign {
    Unmanaged<std::unique_ptr<int>> library;
};

TEST(OnlineSeat, RefusesAGameThatHoldsSomethingUnmanaged) {
    Party party(game_of<Foreign>(), 1);
    party.add().host();
    party.add().join();
    party.run(100_ms);
    for (Machine& machine : party.machines()) {
        EXPECT_THAT(machine.online().ending().trouble,
                    HasSubstr("cannot play online: Foreign holds something Unmanaged"));
        EXPECT_EQ(machine.seat_id, 0U) << "it has opened no link";
    }
}

TEST(OnlineDeathTest, TheWorldCannotReadWhatDiffersBetweenSeats) {
    struct Nosy {
        void update(Tick& t) const { std::ignore = t.match(); }
    };
    EXPECT_DEATH(Sim<Nosy>().tick(), "use t.roster");
}

}  // namespace
}  // namespace seat_test
