#include <rondo/hunt/search/cell_finder.hpp>

#include "hunt/castle.hpp"
#include "support/print.hpp"

namespace castle {
namespace {

using namespace detail::hunt;

class Fields : public testing::Test {
protected:
    [[nodiscard]] std::size_t index_of(std::string_view path) const {
        return static_cast<std::size_t>(std::ranges::find(table.fields(), path, &FieldTable::Field::path) -
                                        table.fields().begin());
    }
    [[nodiscard]] Reading read(std::string_view path) {
        table.read(sim, readings);
        return readings.fields.at(index_of(path));
    }

    Sim<Castle, Dungeon> sim;
    StateTypes state_types{detail::list_scenes<Castle, Dungeon>()};
    FieldTable table{state_types, nullptr};
    Readings readings;
};

TEST_F(Fields, AFieldInAContainerStandsForAllItsElements) {
    EXPECT_EQ(read("Castle.guards").x, 2);
    EXPECT_EQ(read("Castle.guards[].health").x, 4);
    EXPECT_EQ(read("Castle.guards[].health").kinds, 0b1010U);
    const std::uint64_t before = read("Castle.levers[]").digest;
    sim.scene<Castle>().levers = {1, 0, 0};
    EXPECT_EQ(read("Castle.levers[]").x, 1);
    EXPECT_NE(read("Castle.levers[]").digest, before);
}

TEST_F(Fields, OnlyWhatIsThereIsRead) {
    Pool<Guard>& ghosts = sim.scene<Castle>().ghosts;
    const Id<Guard> gone = ghosts.add({.health = 7});
    ghosts.add({.health = 8});
    ghosts.remove(gone);
    EXPECT_EQ(read("Castle.ghosts").x, 1);
    EXPECT_EQ(read("Castle.ghosts[].health").x, 8);
    EXPECT_EQ(read("Castle.king.Awake.alarms").x, 2);
    sim.scene<Castle>().king = Asleep{};
    EXPECT_EQ(read("Castle.king.Awake.alarms").count, 0U);
    EXPECT_EQ(read("Dungeon.depth").count, 0U);
}

TEST_F(Fields, TwoCoordinatesAreOnePointAndATimerIsWhetherItRuns) {
    EXPECT_THAT(read("Castle.row"), testing::AllOf(testing::Field(&Reading::x, 2), testing::Field(&Reading::y, 5)));
    sim.scene<Castle>().drawbridge = Timer({{}, 0, Clock::game}, 50_ms, false);
    EXPECT_EQ(read("Castle.drawbridge").x, 1);
    sim.tick(3);
    EXPECT_EQ(read("Castle.drawbridge").x, 0);
}

TEST_F(Fields, ClocksGeneratorsAndVelocitiesAreLeftOut) {
    for (const FieldTable::Field& field : table.fields())
        EXPECT_THAT(field.path, testing::Not(testing::ContainsRegex("played|dice|\\.vel")));
    EXPECT_LT(index_of("Castle.guards[].body.pos.x"), table.fields().size());
}

TEST_F(Fields, ARoleFollowsFromHowOftenAFieldChanges) {
    std::vector<FieldHistory> histories(table.fields().size());
    std::vector<HighMark> records(1024);
    CellFinder finder(table, histories, records);
    std::vector<Cell> cells;
    finder.begin(sim, 0);
    for (int look = 0; look < 400; ++look) {
        Castle& state = sim.scene<Castle>();
        state.seal = static_cast<std::uint64_t>(look);
        state.gold += look % 5 == 0 ? 1 : 0;
        state.won = look > 200;
        sim.tick(4);
        finder.look(sim, true, cells);
    }
    const auto role = [&](std::string_view path) {
        return role_of(table.fields()[index_of(path)], histories[index_of(path)]);
    };
    EXPECT_EQ(role("Castle.seal"), FieldRole::clock);
    EXPECT_EQ(role("Castle.gold"), FieldRole::busy);
    EXPECT_EQ(role("Castle.won"), FieldRole::milestone);
    EXPECT_EQ(role("Castle.light"), FieldRole::fixed);
    EXPECT_EQ(finder.outline().progress, 1U);
}

TEST_F(Fields, AFieldThatOnlyTellsWhenItsSceneBeganMakesNoNewLevel) {
    const auto role_after = [&](int starts, int apart) {
        FieldHistory history{};
        for (int start = 1; start <= starts; ++start)
            history.note_value({.x = 1.0 * start * apart, .digest = static_cast<std::uint64_t>(start), .count = 1});
        return role_of(table.fields()[index_of("Castle.gold")], history);
    };
    EXPECT_EQ(role_after(200, 1), FieldRole::fixed);
    EXPECT_EQ(role_after(20, 16), FieldRole::fixed);
    EXPECT_EQ(role_after(200, 47), FieldRole::clock);
}

struct Title {
    static constexpr bool overlay = true;
    static constexpr auto beneath = Beneath::running;
    MenuPanel menu;

    void update(Tick& t) {
        MenuBuilder rows = menu.update(t, {});
        if (rows.button("Play") || rows.button("Quit")) t.pop();
    }
};

struct Demo {
    int frames = 0;

    void load(Tick& t) const { t.push(Title{}); }
    void update(Tick& /*t*/) { ++frames; }
};

TEST(Backdrop, MakesNoStateNewAndOfTheMenuOverItOnlyTheFocusDoes) {
    Sim<Demo, Title> sim;
    const StateTypes types{detail::list_scenes<Demo, Title>()};
    const FieldTable table{types, nullptr};
    std::vector<FieldHistory> histories(table.fields().size());
    std::vector<HighMark> records(1024);
    CellFinder finder(table, histories, records);
    std::vector<Cell> cells;
    sim.tick(2);
    finder.begin(sim, 0);
    const std::uint64_t first = finder.outline().whole;
    for (int look = 0; look < 5; ++look) {
        sim.tick(4);
        finder.look(sim, true, cells);
        EXPECT_EQ(finder.outline().whole, first);
    }
    sim.input().axis("move", {0, 1});
    sim.tick();
    finder.look(sim, false, cells);
    EXPECT_NE(finder.outline().whole, first);
}

}  // namespace
}  // namespace castle
