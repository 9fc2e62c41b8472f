#include <map>
#include <set>

#include <rondo/state/document/json.hpp>
#include <rondo/state/document/schema_resolver.hpp>
#include <rondo/state/reflect/kept.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Each case runs through both stored forms: a save's, and the profile's JSON.
class Migration : public testing::TestWithParam<bool> {
protected:
    template <class Old, class New>
    static Expected<Losses> carry(const Old& old, New& now) {
        if (GetParam()) return unpack(pack(type_of<Old>(), &old)->bytes(), type_of<New>(), &now, "Game");
        SchemaResolver resolver(UnknownFields::ignore, "Game");
        resolver.read(parse_json(bytes_of(print_json(to_document(type_of<Old>(), &old)))).value(), type_of<New>(),
                      &now);
        return resolver.finish();
    }
};
INSTANTIATE_TEST_SUITE_P(Packed, Migration, testing::Values(true));
INSTANTIATE_TEST_SUITE_P(Json, Migration, testing::Values(false));

namespace first {
enum class Weapon { sword, bow, club };
struct Walk {
    int steps = 0;
};
struct Sleep {};
struct Enemy {
    int hp = 0;
    float pace = 0;
};
struct Game {
    std::int64_t gold = 0;
    std::vector<Enemy> enemies;
    Weapon weapon = Weapon::sword;
    std::variant<Sleep, Walk> doing;
    std::array<int, 3> keys{};
};
}  // namespace first

const first::Game old_game{70'000, {{5, 0.5f}, {6, 2}}, first::Weapon::bow, first::Walk{9}, {1, 2, 3}};

namespace reshuffled {
enum class Weapon : std::uint8_t { wand, club, sword, bow };
struct Enemy {
    int armor = 3;
    Kept<double> hp;
};
struct Game {
    std::vector<int> keys;
    std::variant<int, first::Walk, first::Sleep> doing;
    Weapon weapon = Weapon::wand;
    std::vector<Enemy> enemies;
    int gold = 0;
};
}  // namespace reshuffled

TEST_P(Migration, FieldsEnumeratorsAndAlternativesGoByNameAndNumbersByValue) {
    reshuffled::Game now;
    EXPECT_THAT(carry(old_game, now).value(),
                UnorderedElementsAre("Game.enemies[].armor: is new, so it has its default",
                                     "Game.enemies[].pace: no longer exists, so it is dropped"));
    EXPECT_EQ(now.gold, 70'000);
    EXPECT_EQ(now.weapon, reshuffled::Weapon::bow);
    EXPECT_EQ(std::get<first::Walk>(now.doing).steps, 9);
    EXPECT_THAT(now.keys, ElementsAre(1, 2, 3));
    EXPECT_EQ(now.enemies.at(1).armor, 3);
    EXPECT_EQ(*now.enemies.at(1).hp, 6);
}

TEST_P(Migration, WhatNoLongerFitsKeepsItsDefaultAndIsReported) {
    enum class Weapon { sword, club };
    struct Game {
        std::int16_t gold = 1;
        std::string enemies = "none";
        Weapon weapon = Weapon::club;
        std::variant<first::Sleep> doing;
        std::array<int, 2> keys{};
    } now;
    const Losses losses = carry(old_game, now).value();
    EXPECT_THAT(
        losses,
        ElementsAre("Game.gold: found 70000 instead of a whole number from -32768 to 32767, so it has its default",
                    "Game.enemies: found a list of 2 instead of a text in quotes, so it has its default",
                    "Game.weapon: found \"bow\" instead of one of: sword, club, so it has its default",
                    testing::StartsWith("Game.doing: "), "Game.keys: had 3 items, and now has 2"));
    EXPECT_EQ(now.gold, 1);
    EXPECT_EQ(now.weapon, Weapon::club);
    EXPECT_THAT(now.keys, ElementsAre(1, 2));
}

template <class Item>
struct Bag {
    std::map<Item, int> counts;
    std::map<std::pair<int, Item>, int> pockets;
    std::set<Item> seen;
    std::optional<Item> held;
};

TEST_P(Migration, ARemovedEnumeratorTakesItsEntryAlongAndLeavesTheOthersAlone) {
    using first::Weapon;
    enum class Fewer { bow, club };
    const Bag<Weapon> old{{{Weapon::sword, 1}, {Weapon::bow, 500}},
                          {{{2, Weapon::sword}, 1}, {{2, Weapon::bow}, 9}},
                          {Weapon::sword, Weapon::club},
                          Weapon::sword};
    Bag<Fewer> now;
    EXPECT_THAT(carry(old, now).value(),
                testing::AllOf(testing::SizeIs(4), testing::Each(testing::EndsWith("so it is dropped"))));
    EXPECT_TRUE(now.counts == (std::map<Fewer, int>{{Fewer::bow, 500}}));
    EXPECT_TRUE(now.pockets == (std::map<std::pair<int, Fewer>, int>{{{2, Fewer::bow}, 9}}));
    EXPECT_TRUE(now.seen == std::set{Fewer::club});
    EXPECT_FALSE(now.held);
}

namespace renamed_twice {
enum class Weapon { longbow, sword };
struct Stroll {
    static constexpr Renamed renamed[] = {{"Walk", "Stroll"}};
    int steps = 0;
};
struct Enemy {
    static constexpr Renamed renamed[] = {{"hp", "life"}, {"life", "health"}};
    int health = 0;
    float pace = 0;
};
struct Game {
    static constexpr Renamed renamed[] = {{"gold", "coins"}, {"bow", "longbow"}};
    int coins = 0;
    std::vector<Enemy> enemies;
    Weapon weapon = Weapon::sword;
    std::variant<first::Sleep, Stroll> doing;
    std::array<int, 3> keys{};
};
}  // namespace renamed_twice

TEST_P(Migration, ARenameIsOneLine) {
    renamed_twice::Game now;
    EXPECT_THAT(carry(old_game, now).value(), IsEmpty());
    EXPECT_EQ(now.coins, 70'000);
    EXPECT_EQ(now.enemies.at(0).health, 5);
    EXPECT_EQ(now.weapon, renamed_twice::Weapon::longbow);
    EXPECT_EQ(std::get<renamed_twice::Stroll>(now.doing).steps, 9);
}

struct Faster {
    static constexpr int saved_version = 1;
    int hp = 0;
    float speed = 0;

    void migrate(const SavedFields& old) { speed = old.get<float>("pace") * 60; }
};

struct Tougher {
    static constexpr int saved_version = 2;
    int hp = 0;
    float speed = 0;

    void migrate(const SavedFields& old) {
        if (old.version < 1) speed = old.get<float>("pace") * 60;
        if (old.version < 2) hp *= 10;
    }
};

TEST_P(Migration, EachStepRunsOnlyForSavesFromBeforeIt) {
    std::vector<Faster> second;
    EXPECT_THAT(carry(old_game.enemies, second).value(), IsEmpty());
    EXPECT_THAT(second.at(0), testing::FieldsAre(5, 30));

    std::vector<Tougher> by_steps;
    std::vector<Tougher> at_once;
    std::vector<Tougher> again;
    ASSERT_TRUE(carry(second, by_steps));
    ASSERT_TRUE(carry(old_game.enemies, at_once));
    ASSERT_TRUE(carry(at_once, again));
    for (const auto& enemies : {by_steps, at_once, again}) EXPECT_THAT(enemies.at(1), testing::FieldsAre(60, 120));
}

struct Armored {
    static constexpr int saved_version = 2;
    int hp = 0;
    float speed = 0;
    int armor = 0;
    int luck = 0;

    void migrate(const SavedFields& old) { armor = old.get("armor", 0); }
};

TEST_P(Migration, ANewFieldThatTheMigrationAsksForIsNoLoss) {
    Armored now;
    EXPECT_THAT(carry(Faster{}, now).value(), testing::ElementsAre("Game.luck: is new, so it has its default"));
}

TEST_P(Migration, ASaveFromANewerVersionOfTheGameIsRefused) {
    Faster older;
    EXPECT_EQ(error_of(carry(Tougher{}, older)),
              "Game: was stored at version 2, and this build has 1; update the game");
}

}  // namespace
