// Screens that several players work, on the couch and online.
#include <rondo/net/protocol/controls.hpp>

#include "net/party.hpp"
#include "support/world.hpp"
#include "ui/screens.hpp"

namespace ui_test {
namespace {

class Players : public Screens {
protected:
    void show_row(UiOptions options) {
        show(
            [this](UiBuilder& screen) {
                screen.row([&] {
                    for (const char* label : {"a", "b", "c"}) {
                        if (screen.button(label)) pressed.push_back(format_text("{}{}", label, screen.player()));
                    }
                });
            },
            std::move(options));
    }
};

TEST_F(Players, OnePlayersScreenIgnoresTheOthers) {
    show_row({.player = 2});
    EXPECT_EQ(nudge(right, 0), "a");
    EXPECT_EQ(nudge(right, 2), "b");
    tap("confirm", 0);
    tap("confirm", 2);
    EXPECT_THAT(pressed, ElementsAre("b2"));
}

TEST_F(Players, AnyoneMovesTheOneFocusAndTheGameLearnsWhoPressed) {
    show_row({.players = UiPlayers::anyone});
    nudge(right, 3);
    EXPECT_EQ(nudge(right, 7), "c");
    tap("confirm", 5);
    EXPECT_THAT(pressed, ElementsAre("c5"));
}

TEST_F(Players, EachHasAFocusWhichTheirFirstPressOnlyShows) {
    show_row({.players = UiPlayers::each});
    EXPECT_EQ(nudge(left, 0), "c");
    EXPECT_EQ(nudge(right, 1), "ac");
    EXPECT_EQ(nudge(right, 1), "bc");
    sim->input().tap("confirm");
    tap("confirm", 1);
    EXPECT_THAT(pressed, ElementsAre("b1", "c0"));
}

TEST_F(Players, TwoWhoPressOneButtonInOneTickAreBothHeard) {
    show_row({.players = UiPlayers::each});
    tap("confirm", 1);
    sim->input().tap("confirm");
    tap("confirm", 1);
    sim->tick();
    EXPECT_THAT(pressed, ElementsAre("a0", "a1"));
}

TEST_F(Players, APanelThatIsOnePlayersKeepsTheOthersOut) {
    show(
        [this](UiBuilder& screen) {
            screen.row([&] {
                for (int player = 0; player < 2; ++player)
                    screen.panel({.player = player}, [&] { button(screen, format_text("Ready {}", player)); });
            });
        },
        {.players = UiPlayers::each});
    EXPECT_EQ(nudge(right, 0), "Ready 0");
    sim->press("Ready 1", 0);
    EXPECT_THAT(pressed, IsEmpty());
    sim->press("Ready 1", 1);
    EXPECT_THAT(pressed, ElementsAre("Ready 1"));
}

struct Vote {
    UiScreen ui;
    std::array<std::string, 3> votes{};

    void update(Tick& t) {
        UiBuilder screen = ui.update(t, {.players = UiPlayers::each});
        screen.row([&] {
            for (const char* key : {"yes", "no", "maybe"}) {
                if (screen.button(phrase(key))) votes.at(screen.player()) = key;
            }
        });
    }
    void draw(Canvas& c) const { ui.draw(c); }
};

TEST_F(Players, OnlineEachClicksWhatTheirOwnLanguageAndScreenShow) {
    save("strings.csv", "key,en,de,he\nyes,Yes,Aber selbstverständlich doch,1\nno,No,Nein,2\nmaybe,Maybe,Hm,3\n");
    test::Party party({detail::list_scenes<Vote>(), {.assets = cooked()}, {}, 300}, 1);
    party.gather(3, test::line_for(150_ms, 30_ms, 0.05f));
    party[1].language = "de";
    party[2].language = "he";
    party[2].input().fingertip(70);
    party.run(2_s);

    std::vector<Vec2> spots;
    for (const auto& [seat, label] : {std::pair(0, "No"), {1, "Nein"}, {2, "1"}}) {
        spots.push_back(party[seat].draw().widget(label).value().spot);
        party[seat].input().click(spots.back());
    }
    EXPECT_FALSE(party[0].draw().widget("No")->area.contains(spots[1]));
    EXPECT_FALSE(party[0].draw().widget("Yes")->area.contains(spots[2]));
    EXPECT_EQ(party[2].draw().widget("1")->area.h, 70);

    ASSERT_TRUE(party.run_out(30_s));
    const auto replayed = party.replay(party[0].confirmed());
    for (test::Machine& machine : party.machines()) {
        EXPECT_EQ(machine.game.hash(), replayed);
        EXPECT_THAT(machine.confirmed().view().find<Vote>()->votes, ElementsAre("no", "no", "yes"));
    }
}

// A form in the world, which is the first guest's.
struct Form {
    UiScreen ui;
    std::string note;
    std::string typed;  // all that any tick has seen
    std::array<int, 2> tabs{};

    void update(Tick& t) {
        typed += t.input.player(1).text.typed;
        UiBuilder screen = ui.update(t, {.players = UiPlayers::each});
        screen.column({.player = 1}, [&] {
            screen.text_field("Note", note, 1000);
            screen.secret_field("Password", "password");
        });
        for (int guest = 1; guest <= 2; ++guest)
            screen.column({.player = guest}, [&] { screen.tabs(tabs[guest - 1], {"a", "b"}); });
    }
};

class OnlineForm : public testing::Test {
protected:
    void SetUp() override {
        party.add().host();
        party.run(100_ms);
        party.add(test::line_for(150_ms)).join(2);
        party.run(3_s);
    }
    const Form& form() { return *party[0].confirmed().view().find<Form>(); }

    test::Party party{{detail::list_scenes<Form>()}, 1};
};

TEST_F(OnlineForm, EnterDoesNotOvertakeALongPaste) {
    party[1].input().tap("confirm");
    party.run(1_s);
    party[1].input().type(std::string(400, 'x'));
    party[1].input().tap("confirm");
    party.run(1_s);
    EXPECT_EQ(form().note, std::string(400, 'x'));
}

TEST_F(OnlineForm, WhatIsTypedAsSoonAsASecretFieldIsSeenInFocusIsSentToNobody) {
    party[1].input().axis("move", down);
    const auto shown = [&] {
        const std::vector<detail::Request>& asked = test::world_of(party[1].game).output().requests;
        return std::ranges::any_of(asked,
                                   [](const detail::Request& one) { return one.as<requests::TextEntry>() != nullptr; });
    };
    ASSERT_TRUE(party.run_until(shown, 1_s));
    party[1].input().axis("move", {});
    party.run(40_ms);
    party[1].input().type("sesame");
    party.run(1_s);
    EXPECT_EQ(form().typed, "");
}

TEST_F(OnlineForm, OfTwoAtOneSeatAShoulderTurnsOnlyItsOwnersTabs) {
    party[1].input().player(2).control(Gamepad::right_shoulder);
    party.run(1_s);
    EXPECT_THAT(form().tabs, ElementsAre(0, 1));
}

TEST(SeatScreen, CrossesTheNetworkAndCostsNothingWhereItIsTheMatchsOwn) {
    const detail::PlayerFrame phone{.screen = detail::SeatScreen{{-80, 0, 800, 360}, {47, 0, 47, 21}, 40.5f, 2}};
    for (const auto& [before, after] : {std::pair(detail::PlayerFrame(), phone), {phone, {}}, {phone, phone}}) {
        detail::ByteWriter out;
        detail::write_frame(out, before, after);
        const Bytes sent = out.take();
        detail::ByteReader in(sent);
        detail::PlayerFrame read = before;
        ASSERT_TRUE(detail::read_frame(in, read));
        EXPECT_EQ(read.screen, after.screen);
        EXPECT_EQ(sent.size() == 1, before.screen == after.screen);
    }
}

TEST_F(Players, TwoWhoShareAFocusAndPressTogetherHavePressedOnce) {
    show_row({.players = UiPlayers::anyone});
    sim->input().tap("confirm");
    tap("confirm", 1);
    sim->tick();
    EXPECT_THAT(pressed, ElementsAre("a0"));
}

TEST_F(Players, NoEditIsLeftOpenWhenAnotherMovesTheFocusInTheSameTick) {
    std::string name;
    show(
        [&](UiBuilder& screen) {
            screen.text_field("Name", name);
            button(screen, "Done");
        },
        {.players = UiPlayers::anyone});
    sim->input().tap("confirm");
    EXPECT_EQ(nudge(down, 1), "Done");
    EXPECT_FALSE(sim->scene<Page>().ui.editing());
}

TEST_F(Players, AShoulderTurnsOnlyItsOwnersTabs) {
    std::array<int, 2> open{};
    show(
        [&](UiBuilder& screen) {
            for (int player = 0; player < 2; ++player)
                screen.panel({.player = player}, [&] { screen.tabs(open[player], {"a", "b"}); });
        },
        {.players = UiPlayers::anyone});
    sim->input().player(1).control(Gamepad::right_shoulder);
    sim->tick();
    EXPECT_THAT(open, ElementsAre(0, 1));
}

}  // namespace
}  // namespace ui_test
