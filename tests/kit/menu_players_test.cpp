// Whose a menu's requests are.
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::SizeIs;

struct Order {};

struct OwnOptions {
    static constexpr bool local = true;

    MenuPanel menu;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        if (MenuBuilder rows = menu.update(t); rows.button("Order")) t.emit(Order{});
    }
};

// Two players' menus, side by side.
struct Counter {
    MenuPanel first;
    MenuPanel second;
    MenuQuestion sure;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        if (sure.is_open()) {
            if (sure.confirmed(t)) t.emit(Order{});
            return;
        }
        list_rows(t);
        if (t.input.pressed("fire")) t.emit(Order{});
    }
    void list_rows(Tick& t) {
        MenuBuilder right = second.update(t, {.player = 1});
        MenuBuilder left = first.update(t);
        if (right.button("Order")) t.emit(Order{});
        if (left.button("Order")) t.emit(Order{});
        if (right.button("Ask")) sure.ask(t, {"Really?"});
        if (right.button("Options")) t.push(OwnOptions{});
    }
};

class MenusOfPlayers : public testing::Test {
protected:
    void tap(int player, HashedName action) {
        sim.input().player(player).tap(action);
        sim.tick();
    }
    void expect_one_order_of(int player) const {
        EXPECT_THAT(sim.requests<Order>(), SizeIs(1));
        EXPECT_THAT(sim.requests<Order>(player), SizeIs(1));
    }

    Sim<Counter, OwnOptions> sim;
};

TEST_F(MenusOfPlayers, ARequestIsOfThePlayerWhoseRowAsked) {
    for (const int player : {1, 0}) {
        tap(player, "confirm");
        expect_one_order_of(player);
    }
}

TEST_F(MenusOfPlayers, ARequestAfterTheMenusIsPlayerZerosAgain) {
    tap(0, "fire");
    expect_one_order_of(0);
}

TEST_F(MenusOfPlayers, AQuestionAndWhatItsYesAsksForAreOfThePlayerWhoseMenuAsked) {
    sim.scene<Counter>().second.set_focus(1);
    tap(1, "confirm");
    tap(0, "back");
    ASSERT_TRUE(sim.scene<Counter>().sure.is_open());
    sim.input().player(1).axis("move", {0, 1});
    sim.tick();
    tap(1, "confirm");
    expect_one_order_of(1);
}

TEST_F(MenusOfPlayers, ALocalScenesMenuIsOfThePlayerWhoOpenedIt) {
    sim.scene<Counter>().second.set_focus(2);
    tap(1, "confirm");
    ASSERT_NE(sim.top<OwnOptions>(), nullptr);
    tap(0, "confirm");
    EXPECT_THAT(sim.requests<Order>(), SizeIs(0));
    tap(1, "confirm");
    expect_one_order_of(1);
}

}  // namespace
