#include <rondo/platform/folders.hpp>
#include <rondo/sim.hpp>
#include <rondo/store/folder/store.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Best {
    static constexpr auto shared_for = SharedFor::profile;
    int steps = 0;
};
struct Purse {
    int coins = 0;
};
struct Checkpoint {
    int level = 0;
};

// A test writes what it should ask for next.
struct Desk {
    enum class Ask { nothing, save_game, load_game, save_value, load_value, remove, list };

    Ask ask = Ask::nothing;
    std::string slot;
    int steps = 0;
    Timer shop;
    std::vector<replies::SlotSaved> saves;
    std::vector<replies::SlotLoaded> loads;
    std::vector<std::string> slots;
    replies::SlotValue<Checkpoint> checkpoint;
    std::uint64_t tick = 0;

    void load(Tick& t) { shop = t.after(1_s, Clock::game); }
    void update(Tick& t) {
        steps += 1;
        t.shared<Purse>().coins += 2;
        t.shared<Best>().steps = std::max(t.shared<Best>().steps, steps);
        saves = t.replies<replies::SlotSaved>();
        loads = t.replies<replies::SlotLoaded>();
        for (const auto& list : t.replies<replies::SlotList>()) slots = list.slots;
        for (const auto& loaded : t.replies<replies::SlotValue<Checkpoint>>()) checkpoint = loaded;
        tick = t.tick;
        if (shop.done(t)) t.play("bell");

        const Ask now = std::exchange(ask, Ask::nothing);
        if (now == Ask::save_game) t.save_game(slot);
        if (now == Ask::load_game) t.load_game(slot);
        if (now == Ask::save_value) t.save_value(slot, Checkpoint{steps});
        if (now == Ask::load_value) t.load_value<Checkpoint>(slot);
        if (now == Ask::remove) t.delete_slot(slot);
        if (now == Ask::list) t.list_slots();
    }
};

class Slots : public testing::Test {
protected:
    // Asks, and runs the tick that hears the answer.
    const Desk& ask(Desk::Ask what, const std::string& slot = "") {
        sim.scene<Desk>().ask = what;
        sim.scene<Desk>().slot = slot;
        sim.tick(2);
        return sim.scene<Desk>();
    }

    Sim<Desk> sim;
};

TEST_F(Slots, ALoadedGameHasItsScenesAndClockBackButKeepsTheProfileAndTheRunsCount) {
    sim.tick(9);
    EXPECT_THAT(ask(Desk::Ask::save_game, "one").saves, ElementsAre(testing::FieldsAre("one", "")));
    sim.tick(200);
    const Desk& desk = ask(Desk::Ask::load_game, "one");
    EXPECT_THAT(desk.loads, ElementsAre(testing::FieldsAre("one", true, "", IsEmpty())));
    EXPECT_EQ(desk.steps, 11);
    EXPECT_EQ(desk.tick, 11U);
    EXPECT_EQ(sim.shared<Purse>().coins, 22);
    EXPECT_EQ(sim.shared<Best>().steps, 212);
    EXPECT_EQ(sim.ticks(), 213U);

    sim.tick(48);
    EXPECT_FALSE(sim.sounds().played("bell"));
    sim.tick();
    EXPECT_TRUE(sim.sounds().played("bell"));
}

TEST_F(Slots, AValueComesBackAsAReplyOfItsType) {
    ask(Desk::Ask::save_value, "b");
    ask(Desk::Ask::save_game, "a");
    EXPECT_THAT(ask(Desk::Ask::load_value, "b").checkpoint, testing::FieldsAre("b", testing::FieldsAre(1)));
    EXPECT_THAT(ask(Desk::Ask::list).slots, ElementsAre("a", "b"));
    ask(Desk::Ask::remove, "a");
    EXPECT_THAT(ask(Desk::Ask::list).slots, ElementsAre("b"));
}

TEST_F(Slots, AnEmptyOrWrongSlotIsAnErrorAndChangesNothing) {
    ask(Desk::Ask::save_value, "value");
    ask(Desk::Ask::save_game, "game");
    EXPECT_THAT(ask(Desk::Ask::load_game, "none").loads.at(0),
                testing::FieldsAre("none", false, HasSubstr("is empty"), IsEmpty()));
    EXPECT_THAT(ask(Desk::Ask::load_game, "value").loads.at(0).error,
                HasSubstr("holds one Checkpoint, not a whole game"));
    EXPECT_THAT(ask(Desk::Ask::load_value, "game").loads.at(0).error,
                HasSubstr("holds a whole game, not one Checkpoint"));
    EXPECT_THAT(ask(Desk::Ask::save_game, std::string(65, 'x')).saves.at(0).error, HasSubstr("1 to 64 bytes"));
    EXPECT_EQ(sim.scene<Desk>().steps, 12);
}

TEST(SlotFolder, AnyNameThatAPlayerTypesIsOneFileInsideIt) {
    using detail::SlotJob;
    const test::TempDir folder;
    detail::Store slots({.path = folder.path()});
    const std::vector<std::string> names{"%41", "../up", "A", "Zoë 日本", "a", "con"};
    for (const std::string& name : names) {
        const ByteView bytes = bytes_of(name);
        slots.add_slot_jobs({{.slot = name, .bytes = detail::Blob({bytes.begin(), bytes.end()})}});
    }
    folder.write("slots/a.slot.99.tmp", "what a kill left");
    slots.add_slot_jobs({{.verb = SlotJob::Verb::read_game, .slot = "../up"}, {.verb = SlotJob::Verb::list}});

    const std::vector<SlotJob> done = slots.take_slot_jobs(true);
    EXPECT_EQ(text_of(done.at(6).bytes.bytes()), "../up");
    EXPECT_TRUE(std::ranges::equal(done.at(7).slots, names, {}, &SlotInfo::name));
    EXPECT_THAT(platform::files_in(folder.path()), testing::Each(testing::FieldsAre("lock", 0)));  // Windows has that
    EXPECT_TRUE(test::exists(folder / "slots/%63on.slot"));
}

TEST(Save, ASharedValueThatNoTickHasAskedForYetHashesAndSavesAsBefore) {
    Sim<Desk> sim;
    sim.tick(5);
    Sim<Desk> once;
    Sim<Desk> twice;
    ASSERT_TRUE(once.load(sim.save()));
    EXPECT_EQ(once.shared<Purse>().coins, 10);
    ASSERT_TRUE(twice.load(once.save()));
    EXPECT_EQ(twice.hash(), sim.hash());
    sim.tick();
    twice.tick();
    EXPECT_EQ(twice.hash(), sim.hash());
}

struct Counter {
    static constexpr Renamed renamed[] = {{"Desk", "Counter"}};
    int steps = 0;
    int lives = 3;
};

TEST(Save, ItLoadsIntoAnEditedGameAndSaysWhatWasDefaulted) {
    Sim<Desk> sim;
    sim.tick(30);
    Sim<Counter> edited({.tick_rate = 120});
    EXPECT_THAT(edited.load(sim.save()).value(), testing::Contains("Counter.lives: is new, so it has its default"));
    EXPECT_THAT(edited.scene<Counter>(), testing::FieldsAre(30, 3));
    EXPECT_EQ(edited.time(), 500_ms);
    EXPECT_EQ(error_of(Sim<Checkpoint>().load(sim.save())),
              "the save: cannot be loaded: it has a scene called Desk, and this game has none");
}

struct GameOver {};
struct Hint {};
struct Bat {
    int hp = 0;
};
struct Cave {
    Events<GameOver, Hint> events;
    Entities<Bat> entities;

    void load(Tick& t) {
        events.send(t, 1_s, Hint{});
        entities.add(Bat{7});
    }
    void on(Tick& /*t*/, auto /*event*/) {}
};

struct Vampire {
    static constexpr Renamed renamed[] = {{"Bat", "Vampire"}};
    int hp = 0;
};
struct Crypt {
    static constexpr Renamed renamed[] = {{"Cave", "Crypt"}};
    Events<GameOver> events;
    Entities<Vampire> entities;

    void on(Tick& t, GameOver /*over*/) { t.quit(); }
};

TEST(Save, AnEventOfARemovedKindNeverComesAndARenamedKindOfEntityStays) {
    Sim<Crypt> edited;
    EXPECT_THAT(edited.load(Sim<Cave>().save()).value(),
                ElementsAre(HasSubstr("was a Hint, which it can no longer be, so it is dropped")));
    edited.tick(120);
    EXPECT_FALSE(edited.finished());
    EXPECT_EQ(edited.scene<Crypt>().entities.pool<Vampire>().begin()->hp, 7);
}

TEST(Save, OneThatIsCutAlteredOrNewerIsRefusedAndTheGameStays) {
    Sim<Desk> sim;
    Bytes file = sim.save();
    sim.tick();
    const std::uint64_t hash = sim.hash();
    for (std::size_t at = 0; at < file.size(); at += at < 32 ? 1 : 11) {
        ASSERT_THAT(error_of(sim.load(std::span(file).first(at))),
                    StartsWith(at == 0 ? "the save: is empty" : "the save: is cut short"));
        Bytes altered = file;
        altered[at] ^= std::byte{1};
        ASSERT_THAT(error_of(sim.load(altered)), StartsWith("the save: is ")) << at;
    }
    file[8] = std::byte{3};
    EXPECT_THAT(error_of(sim.load(file)), HasSubstr("newer format 3"));
    EXPECT_EQ(sim.hash(), hash);
}

}  // namespace
