// What docs/patching.md says of a save that one release of a game makes and the next loads.

#include <map>

#include <rondo/sim.hpp>

#include "cooker/kitchen.hpp"

namespace patching {
namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

template <class Scene>
Bytes save_of(Scene scene, SimOptions options = {}) {
    Sim<Scene> sim(std::move(scene), std::move(options));
    sim.tick();
    return sim.save();
}

struct Item {
    std::string key;
    int damage = 0;
};
using Items = std::map<std::string, Item>;

struct Hero {
    std::string weapon = "bow";  // a key, and not a row number
    int row = 1;
    int copied = 0;
    int dealt = 0;

    void load(Tick& t) { copied = t.data<Items>("items").at(weapon).damage; }
    void restored(Tick& t) {
        if (!t.data<Items>("items").contains(weapon)) weapon = "sword";
    }
    void update(Tick& t) {
        const int damage = t.data<Items>("items").at(weapon).damage;
        dealt = damage;
    }
};

class PatchedTable : public test::Kitchen {
protected:
    Sim<Hero> after_patching_to(const std::string& table) {
        save("items.csv", "Key,Damage\nsword,5\nbow,3\n");
        const Bytes file = save_of(Hero{}, {.assets = cooked()});
        save("items.csv", table);
        Sim<Hero> sim(Hero{.weapon = "sword", .row = 0}, {.assets = cooked()});
        EXPECT_THAT(sim.load(file).value(), IsEmpty());
        sim.tick();
        return sim;
    }
};

TEST_F(PatchedTable, AKeyStillFindsItsRowAndARowNumberFindsAnotherWithNoWarning) {
    Sim<Hero> sim = after_patching_to("Key,Damage\nsword,5\naxe,8\nbow,3\n");
    EXPECT_EQ(sim.scene<Hero>().dealt, 3);
    EXPECT_EQ(sim.assets().data<std::vector<Item>>("items").at(sim.scene<Hero>().row).key, "axe");
}

TEST_F(PatchedTable, ALookUpSeesTheNewNumberAndACopyKeepsTheOld) {
    Sim<Hero> sim = after_patching_to("Key,Damage\nsword,5\nbow,4\n");
    EXPECT_EQ(sim.scene<Hero>().dealt, 4);
    EXPECT_EQ(sim.scene<Hero>().copied, 3);
}

TEST_F(PatchedTable, RestoredReplacesARemovedKeyBeforeTheFirstUpdate) {
    Sim<Hero> sim = after_patching_to("Key,Damage\nsword,5\n");
    EXPECT_EQ(sim.scene<Hero>().weapon, "sword");
    EXPECT_EQ(sim.scene<Hero>().dealt, 5);
}

namespace first {

enum class Gem { ruby, jade };
struct Purse {
    Gem best = Gem::jade;
    std::map<Gem, int> by_name{{Gem::jade, 7}};
    std::vector<int> by_place{0, 7};
};

enum class Weapon { sword, bow };
struct Cave {
    int gold = 50;
    Weapon weapon = Weapon::bow;
};

struct Farm {
    int seeds = 3;
    float growth = 0.5f;
    int loads = 0;
    SequenceOf<> cutscene{};

    void load(Tick& /*t*/) {
        loads += 1;
        cutscene = {steps::Wait{1_s}};
    }
    void update(Tick& t) { cutscene.update(t); }
};

}  // namespace first

namespace second {

enum class Gem { ruby, opal, jade };
struct Purse {
    Gem best = Gem::ruby;
    std::map<Gem, int> by_name;
    std::vector<int> by_place;
};

enum class Weapon { sword, longbow };

struct Cavern {
    static constexpr Renamed renamed[] = {{"Cave", "Cavern"}, {"gold", "coins"}, {"bow", "longbow"}};

    int coins = 0;
    Weapon weapon = Weapon::sword;
};

struct Farm {
    static constexpr int saved_version = 1;

    float growth = 0;  // in per cent; it was a fraction
    Timer rain;        // new in this release
    bool needs_rain = false;
    int seeds = 10;
    int loads = 0;
    int restores = 0;
    int showers = 0;
    SequenceOf<> cutscene{};

    void load(Tick& t) {
        rain = t.every(10_s);
        loads += 1;
        cutscene = {steps::Wait{60_s}};
    }
    void migrate(const SavedFields& old) {
        if (old.version < 1) {
            growth *= 100;
            needs_rain = true;
        }
    }
    void restored(Tick& t) {
        if (needs_rain) rain = t.every(10_s);
        needs_rain = false;
        restores += 1;
    }
    void update(Tick& t) {
        if (rain.fired(t)) showers += 1;
        cutscene.update(t);
    }
};

}  // namespace second

// The second release as it would be without the guide.
namespace careless {

struct Cave {
    int coins = 0;
    first::Weapon weapon{};
};
struct Cavern {
    int gold = 0;
};

struct Farm {
    float growth = 0;
    Timer rain;
    int showers = 0;

    void load(Tick& t) { rain = t.every(10_s); }
    void update(Tick& t) {
        if (rain.fired(t)) showers += 1;
    }
};

}  // namespace careless

TEST(Patching, AnEnumeratorAndAMapsKeyGoByNameAndAnIndexByPlace) {
    Sim<second::Purse> sim;
    EXPECT_THAT(sim.load(save_of(first::Purse{})).value(), IsEmpty());
    const second::Purse& purse = sim.scene<second::Purse>();
    EXPECT_EQ(purse.best, second::Gem::jade);
    EXPECT_THAT(purse.by_name, ElementsAre(Pair(second::Gem::jade, 7)));
    EXPECT_EQ(purse.by_place.at(static_cast<std::size_t>(second::Gem::opal)), 7);
}

TEST(Patching, OneListRenamesASceneAFieldAndAnEnumerator) {
    using second::Cavern;
    const Bytes old_save = save_of(first::Cave{});

    Sim<Cavern> sim;
    const auto losses = sim.load(old_save);
    ASSERT_TRUE(losses) << losses.error().message;
    EXPECT_THAT(*losses, IsEmpty());
    sim.tick(600);
    EXPECT_EQ(sim.scene<Cavern>().coins, 50);
    EXPECT_EQ(sim.scene<Cavern>().weapon, second::Weapon::longbow);
}

TEST(Patching, AnUndeclaredRenameLosesAFieldAndRefusesAScene) {
    const Bytes file = save_of(first::Cave{});
    Sim<careless::Cave> field;
    EXPECT_THAT(field.load(file).value(),
                testing::UnorderedElementsAre(HasSubstr("Cave.gold"), HasSubstr("Cave.coins")));
    EXPECT_EQ(field.scene<careless::Cave>().coins, 0);
    EXPECT_THAT(test::error_of(Sim<careless::Cavern>().load(file)), HasSubstr("Cave"));
}

TEST(Patching, ALoadRunsNoLoadHookAndKeepsOldValuesAndOldSteps) {
    Sim<second::Farm> sim;
    ASSERT_TRUE(sim.load(save_of(first::Farm{})));
    sim.tick(120);
    EXPECT_EQ(sim.scene<second::Farm>().loads, 1);
    EXPECT_EQ(sim.scene<second::Farm>().seeds, 3);
    EXPECT_TRUE(sim.scene<second::Farm>().cutscene.done());
}

TEST(Patching, ANewTimerThatOnlyLoadStartsNeverFiresInAnOldSave) {
    Sim<careless::Farm> sim;
    ASSERT_TRUE(sim.load(save_of(first::Farm{})));
    sim.tick(25 * 60);
    EXPECT_EQ(sim.scene<careless::Farm>().showers, 0);
}

TEST(Patching, MigrateRunsOnceAndRestoredAfterEveryLoad) {
    Sim<second::Farm> sim;
    ASSERT_TRUE(sim.load(save_of(first::Farm{})));
    sim.tick(8 * 60);
    ASSERT_TRUE(sim.load(sim.save()));
    sim.tick(4 * 60);
    const second::Farm& farm = sim.scene<second::Farm>();
    EXPECT_EQ(farm.growth, 50);
    EXPECT_EQ(farm.restores, 2);
    EXPECT_EQ(farm.showers, 1) << "the second load started the timer again";
}

TEST(Patching, TheOlderReleaseRefusesASaveOfAHigherVersion) {
    EXPECT_THAT(test::error_of(Sim<first::Farm>().load(save_of(second::Farm{}))), HasSubstr("version 1"));
}

}  // namespace
}  // namespace patching
