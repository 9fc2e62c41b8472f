#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

struct Taste {
    static constexpr auto shared_for = SharedFor::settings;
    float shake = 1;
};
struct Purchase {
    int item = 0;
};

struct Field {
    int restores = 0;
    int sold = 0;

    void update(Tick& t) {
        t.listener().position = t.view.center() - Vec2{t.view.w * t.shared<Taste>().shake / 4, 0};
        t.play("step", {.position = Vec2{320, 180}});
        t.set_volume("music", t.volume("music") / 2);
        sold += static_cast<int>(t.replies<Purchase>(2).size());
        if (t.input.pressed("confirm")) t.save_game("slot");
        if (t.input.pressed("back")) t.load_game("slot");
        if (!t.input.pressed("fire")) return;
        t.emit(Purchase{1});
        t.emit(Purchase{2}, 2);
        {
            const PlayerScope scope = t.for_player(3);
            t.emit(Purchase{3});
        }
        t.emit(Purchase{4});
    }
    void restored(Tick& /*t*/) { restores += 1; }
};

TEST(Seat, TheViewTheListenerAndTheSettingsAreHeardButNotHashed) {
    Sim<Field> plain;
    Sim<Field> other({.size = {900, 200}});
    other.edit_shared<Taste>().shake = 0;
    for (int i = 0; i < 5; ++i) {
        plain.tick();
        other.tick();
        EXPECT_EQ(plain.hash(), other.hash());
    }
    EXPECT_NEAR(plain.sounds().shot("step")->pan, 160 / (Vec2{640, 360}.length() / 2), 1e-6);
    EXPECT_NEAR(other.sounds().shot("step")->pan, -130 / (Vec2{900, 200}.length() / 2), 1e-6);
}

TEST(Seat, ARequestIsThePlayersThatItNamesOrWhoseScopeItIsIn) {
    Sim<Field> sim;
    sim.input().tap("fire");
    sim.tick();
    const auto items_of = [&](int player) {
        std::vector<int> items;
        for (const Purchase& purchase : sim.requests<Purchase>(player)) items.push_back(purchase.item);
        return items;
    };
    EXPECT_THAT(items_of(0), testing::ElementsAre(1, 4));
    EXPECT_THAT(items_of(2), testing::ElementsAre(2));
    EXPECT_THAT(items_of(3), testing::ElementsAre(3));
    EXPECT_EQ(sim.requests<Purchase>().size(), 4U);
}

TEST(Seat, AReplyIsThePlayersWhoGaveIt) {
    Sim<Field> sim;
    sim.input().reply(Purchase{});
    sim.input().player(2).reply(Purchase{});
    sim.tick();
    EXPECT_EQ(sim.scene<Field>().sold, 1);
}

struct Receipt {
    static constexpr Renamed renamed[] = {{"Purchase", "Receipt"}, {"item", "ware"}};
    int ware = 0;
};
struct Shop {
    int sold = 0;

    void update(Tick& t) {
        for (const Receipt& order : t.replies<Receipt>()) sold += order.ware;
    }
};

TEST(Seat, AReplyUnderAFormerNameIsStillHeard) {
    Sim<Shop> sim;
    sim.input().reply(Purchase{7});
    sim.tick();
    EXPECT_EQ(sim.scene<Shop>().sold, 7);
}

TEST(Seat, ScenesHearOfEachLoadOnceAndOfNoCopy) {
    Sim<Field> sim;
    sim.input().tap("confirm");
    sim.tick(2);
    Sim<Field> copy = sim;
    copy.tick();
    EXPECT_EQ(copy.scene<Field>().restores, 0);

    sim.input().tap("back");
    sim.tick(3);
    EXPECT_EQ(sim.scene<Field>().restores, 1);
    ASSERT_TRUE(copy.load(sim.save()));
    EXPECT_EQ(copy.hash(), sim.hash());
    copy.tick(3);
    EXPECT_EQ(copy.scene<Field>().restores, 2);
}

struct Cave {};
struct Title {
    int warned = 1;
    void load(Tick& t) const { t.replace(Cave{}, transitions::fade(1_s)); }
};
namespace later {
struct Title {};
}  // namespace later

TEST(Seat, ASaveInMidTransitionLosesNothingToEditsOfTheSceneThatItLeaves) {
    Sim<Title, Cave> sim;
    sim.tick();
    Sim<later::Title, Cave> edited;
    EXPECT_THAT(edited.load(sim.save()).value(), testing::IsEmpty());
    Sim<Cave> without;
    EXPECT_THAT(without.load(sim.save()).value(), testing::IsEmpty());
    EXPECT_NE(without.top<Cave>(), nullptr);
}

}  // namespace
