#include "hunt/castle.hpp"
#include "support/print.hpp"

namespace castle {
namespace {

using detail::hunt::Condition;
using detail::hunt::StateValue;
using testing::HasSubstr;

double distance_to(std::string_view text, const Castle& state = {}) {
    const Expected<Condition> condition = Condition::parse(text, types());
    EXPECT_TRUE(condition) << text << ": " << test::error_of(condition);
    const StateValue value{types()[0], &state};
    return condition ? condition->distance({&value, 1}) : -1;
}

std::string refusal_of(std::string_view text) { return test::error_of(Condition::parse(text, types())); }

TEST(Condition, ComparesEachKindOfField) {
    for (const char* text : {"Castle.won == false",
                             "!Castle.won",
                             "Castle.gold == 12",
                             "Castle.gold >= 12",
                             "11.5 < Castle.gold",
                             "Castle.gold != -12",
                             "Castle.seal == 18446744073709551615",
                             "Castle.light == 0.1",
                             "Castle.motto == 'Hold fast'",
                             "Castle.motto.size == 9",
                             "Castle.map == \"maps/keep\"",
                             "Castle.played == 90",
                             "Castle.levers[1] == 1",
                             "Castle.guards.size == 2",
                             "Castle.guards[1].mood == angry",
                             "Castle.stores[\"bread\"] == 4",
                             "Castle.king.Awake.alarms == 2",
                             "Castle.king.Awake",
                             "Castle.row < Castle.column",
                             "Castle.guards",
                             "Castle"})
        EXPECT_EQ(distance_to(text), 0) << text;
    for (const char* text :
         {"Castle.won", "Castle.won == true", "Castle.gold > 12", "12 < Castle.gold",
          "Castle.seal == 18446744073709551614", "Castle.motto == Hold", "Castle.map == 'maps/moat'",
          "Castle.guards[0].mood == angry", "Castle.guards[2].health > 0", "Castle.stores[wine] >= 0",
          "Castle.king.Asleep", "Castle.prisoner", "Castle.prisoner == 0", "Castle.ghosts", "Dungeon",
          "Dungeon.depth == 0", "Dungeon.depth != 0"})
        EXPECT_GT(distance_to(text), 0) << text;
}

TEST(Condition, EmptyBracketsStandForAnyElementThatIsAlive) {
    EXPECT_EQ(distance_to("Castle.guards[].health == 1 && Castle.guards[].health == 3"), 0);
    EXPECT_GT(distance_to("Castle.guards[].health == 2"), 0);
    Castle haunted;
    const Id<Guard> gone = haunted.ghosts.add({.health = 7});
    haunted.ghosts.add({.health = 8});
    haunted.ghosts.remove(gone);
    EXPECT_EQ(distance_to("Castle.ghosts[].health == 8 && Castle.ghosts.size == 1", haunted), 0);
    EXPECT_GT(distance_to("Castle.ghosts[].health == 7", haunted), 0);
}

TEST(Condition, AndBindsTighterThanOr) {
    EXPECT_EQ(distance_to("Castle.gold == 12 || Castle.won && Dungeon"), 0);
    EXPECT_GT(distance_to("(Castle.gold == 12 || Castle.won) && Dungeon"), 0);
    EXPECT_GT(distance_to("!(Castle.gold == 12 || Castle.won)"), 0);
}

TEST(Condition, ReadsTheSameHoweverItWasTyped) {
    for (const char* text : {"Castle.gold=12",
                             " Castle.gold\t==\xC2\xA0"
                             "12\r\n",
                             "Castle.won == False and not Dungeon", "Castle.motto == “Hold fast”",
                             "Castle.guards[*].mood == Mood::angry", "Castle.guards.size() == 2"})
        EXPECT_EQ(distance_to(text), 0) << text;
}

TEST(Condition, TheDistanceShrinksAsANumberComesNearer) {
    EXPECT_LT(distance_to("Castle.gold >= 100", {.gold = 99}), distance_to("Castle.gold >= 100", {.gold = 98}));
    EXPECT_LT(distance_to("Castle.won && Castle.gold == 0", {.won = true}),
              distance_to("Castle.won && Castle.gold == 0"));
}

TEST(Condition, AWrongNameGetsTheNearest) {
    EXPECT_THAT(refusal_of("Castle.wno == true"),
                testing::StartsWith("Castle has no field 'wno'; the nearest are Castle.won,"));
    EXPECT_THAT(refusal_of("Castle.health == 1"), HasSubstr("the nearest are Castle.guards[].health"));
    EXPECT_THAT(refusal_of("castel.won"), HasSubstr("no scene or shared value 'castel'; the nearest are Castle,"));
    EXPECT_THAT(refusal_of("won == true"), HasSubstr("the nearest are Castle.won"));
    EXPECT_THAT(refusal_of("Castle.guards[0].mood == angyr"), HasSubstr("cannot be 'angyr'; the nearest are angry"));
}

TEST(Condition, AnErrorGivesTheCause) {
    EXPECT_THAT(refusal_of(""), HasSubstr("it ends where a field"));
    EXPECT_THAT(refusal_of("Castle.gold =="), HasSubstr("it ends where"));
    EXPECT_THAT(refusal_of("Castle.gold == 1,250"), HasSubstr("'1,250' is no number"));
    EXPECT_THAT(refusal_of("Castle.gold == many"), HasSubstr("is a number, and 'many' is none"));
    EXPECT_THAT(refusal_of("Castle.won == yes"), HasSubstr("is true or false"));
    EXPECT_THAT(refusal_of("Castle.guards == 2"), HasSubstr("such as Castle.guards.size"));
    EXPECT_THAT(refusal_of("Castle.levers[3]"), HasSubstr("has 3 elements"));
    EXPECT_THAT(refusal_of("Castle.gold[0]"), HasSubstr("is no list"));
    EXPECT_THAT(refusal_of("Castle.motto == Castle.gold"), HasSubstr("cannot be compared"));
    EXPECT_THAT(refusal_of("1 == 1"), HasSubstr("no field of the game"));
    EXPECT_THAT(refusal_of("Castle.motto == 'Hold"), HasSubstr("no closing"));
    EXPECT_THAT(refusal_of("(Castle.won"), HasSubstr("where ) should come"));
    EXPECT_THAT(refusal_of("Castle.won & Castle"), HasSubstr("found '& Castle' instead of &&"));
    EXPECT_THAT(refusal_of(std::string(100, '(')), HasSubstr("nests more than 32 deep"));
    EXPECT_THAT(refusal_of(std::string(5000, ' ')), HasSubstr("more than 4096 bytes"));
}

}  // namespace
}  // namespace castle
