#include <rapidcheck.h>

#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::IsEmpty;

struct Journal {
    std::vector<std::string> lines;
};

struct Answer {
    int number = 0;
};

enum class Order : std::uint8_t {
    push,
    push_overlay,
    push_dialogue,
    push_hud,
    pop,
    answer,
    replace,
    replace_all,
    to_base
};

// Notes each hook in the journal, and carries out the orders that a test leaves in it.
template <bool Overlay, Beneath Below>
struct Actor;
using Room = Actor<false, Beneath::paused>;
using Sheet = Actor<true, Beneath::paused>;
using Dialogue = Actor<true, Beneath::running>;
using Hud = Actor<true, Beneath::controlled>;

struct Base {
    void load(Tick& t);
};

template <bool Overlay, Beneath Below>
struct Actor {
    static constexpr bool overlay = Overlay;
    static constexpr Beneath beneath = Below;
    using Result = Answer;

    char name = 'A';
    std::vector<Order> orders;
    SceneTransition transition;
    int presses = 0;

    void note(Tick& t, std::string_view what) const {
        t.shared<Journal>().lines.push_back(format_text("{} {}", name, what));
    }
    void load(Tick& t) { note(t, "load"); }
    void late_update(Tick& t) { note(t, "late"); }
    void resize(Tick& t) { note(t, format_text("resize {}", t.view.w)); }
    void pause(Tick& t) { note(t, "pause"); }
    void resume(Tick& t) { note(t, "resume"); }
    void destroy(Tick& t) { note(t, "destroy"); }
    void on(Tick& t, Answer answer) { note(t, format_text("got {}", answer.number)); }
    void draw(Canvas& c) const { c.text({}, "{}", name); }

    void update(Tick& t) {
        note(t, "update");
        presses += t.input.pressed("fire") ? 1 : 0;
        const auto next = static_cast<char>(name + 1);
        for (const Order order : std::exchange(orders, {})) {
            if (order == Order::push) t.push(Room{next}, transition);
            if (order == Order::push_overlay) t.push(Sheet{next});
            if (order == Order::push_dialogue) t.push(Dialogue{next});
            if (order == Order::push_hud) t.push(Hud{next});
            if (order == Order::pop) t.pop(transition);
            if (order == Order::answer) t.pop(Answer{42});
            if (order == Order::replace) t.replace(Room{next}, transition);
            if (order == Order::replace_all) t.replace_all(Room{next});
            if (order == Order::to_base) t.pop_to<Base>();
        }
    }
};

void Base::load(Tick& t) { t.push(Room{}); }

class Stack : public testing::Test {
protected:
    // Runs a tick in which the topmost scene of a type does these things, and gives the journal of that tick alone.
    template <class Scene = Room>
    std::vector<std::string> tick(std::vector<Order> orders = {}) {
        sim.edit_shared<Journal>().lines.clear();
        if (!orders.empty()) sim.scene<Scene>().orders = std::move(orders);
        sim.tick();
        return sim.shared<Journal>().lines;
    }

    [[nodiscard]] std::string shown(float alpha = 1) const {
        std::string names;
        for (const auto& text : sim.draw(alpha).texts()) names += text.text;
        return names;
    }

    Sim<Room, Sheet, Dialogue, Hud, Base> sim;
};

TEST_F(Stack, HooksRunInOrderAndOnlyTheTopSceneUpdates) {
    EXPECT_THAT(sim.shared<Journal>().lines, ElementsAre("A load"));
    EXPECT_THAT(tick({Order::push}), ElementsAre("A update", "A late", "A pause", "B load"));
    EXPECT_THAT(tick(), ElementsAre("B update", "B late"));
    EXPECT_THAT(tick({Order::answer}), ElementsAre("B update", "B late", "B destroy", "A resume", "A got 42"));
}

TEST_F(Stack, ASceneThatPopsAndPushesIsNeverCalledAgain) {
    tick({Order::push});
    EXPECT_THAT(tick({Order::pop, Order::push}), ElementsAre("B update", "B late", "B destroy", "C load"));
    EXPECT_THAT(tick(), ElementsAre("C update", "C late"));
}

TEST_F(Stack, ASceneEndsOnceHoweverOftenItAsks) {
    tick({Order::push});
    tick({Order::replace, Order::replace, Order::pop});
    EXPECT_EQ(sim.depth(), 2);
    EXPECT_EQ(sim.scene<Room>().name, 'C');
}

TEST_F(Stack, ReplaceAllDestroysFromTheTopDown) {
    tick({Order::push});
    EXPECT_THAT(tick({Order::replace_all}), ElementsAre("B update", "B late", "B destroy", "A destroy", "C load"));
}

TEST_F(Stack, PopToEndsEverythingAboveAScene) {
    EXPECT_DEATH(tick({Order::to_base}), "there is no Base on the stack");
    sim = decltype(sim)(Base{});
    tick({Order::push});
    tick({Order::to_base});
    EXPECT_NE(sim.top<Base>(), nullptr);
}

TEST_F(Stack, ScenesAreDrawnDownToTheFirstOpaqueOne) {
    tick({Order::push});
    tick({Order::push_overlay});
    tick<Sheet>({Order::push_overlay});
    EXPECT_EQ(shown(), "BCD");
}

TEST_F(Stack, UnderADialogueTheSceneGoesOnWithoutInput) {
    EXPECT_THAT(tick({Order::push_dialogue}), ElementsAre("A update", "A late", "B load"));
    sim.input().tap("fire");
    EXPECT_THAT(tick(), ElementsAre("A update", "A late", "B update", "B late"));
    EXPECT_EQ(sim.scene<Room>().presses, 0);
    EXPECT_EQ(sim.scene<Dialogue>().presses, 1);
    EXPECT_THAT(tick<Dialogue>({Order::push_overlay}), testing::IsSupersetOf({"A pause", "B pause"}));
}

TEST_F(Stack, UnderAHudTheSceneKeepsItsInputAndTakesTheHudWithIt) {
    tick({Order::push_hud});
    sim.input().tap("fire");
    tick();
    EXPECT_EQ(sim.scene<Room>().presses, 1);
    tick({Order::replace});
    EXPECT_EQ(sim.depth(), 1);
}

TEST_F(Stack, PoppingTheLastSceneFinishesTheGame) {
    tick({Order::pop});
    EXPECT_TRUE(sim.finished());
    EXPECT_THAT(tick(), IsEmpty());
    EXPECT_EQ(shown(), "");
}

TEST_F(Stack, EverySceneHearsOfANewView) {
    tick({Order::push});
    sim.resize({0, 0, 800, 360});
    EXPECT_THAT(tick(), ElementsAre("A resize 800", "B resize 800", "B update", "B late"));
}

TEST_F(Stack, AFadeShowsTheOldSceneThenTheNewAndBothHoldStill) {
    sim.scene<Room>().transition = transitions::fade(200_ms, colors::red);
    EXPECT_THAT(tick({Order::replace}), ElementsAre("A update", "A late", "A destroy", "B load"));
    sim.tick(3);
    EXPECT_EQ(shown(), "A");
    EXPECT_EQ(sim.draw().shapes().back().color, colors::red.faded(0.5f));
    sim.tick(8);
    EXPECT_EQ(shown(), "B");
    EXPECT_THAT(tick(), IsEmpty());
    EXPECT_THAT(tick(), ElementsAre("B update", "B late"));
}

TEST_F(Stack, AFadeAmongSeveralChangesLeavesFromWhatWasOnShow) {
    sim.scene<Room>().transition = transitions::fade(200_ms);
    tick({Order::push_overlay, Order::push});
    sim.tick(3);
    EXPECT_EQ(shown(), "A");
    sim.tick(8);
    EXPECT_EQ(shown(), "B");
}

TEST_F(Stack, ASlideShowsBothScenesSideBySide) {
    sim.scene<Room>().transition = transitions::slide({-1, 0}, 200_ms);
    tick({Order::push});
    sim.tick(6);
    const auto texts = sim.draw().texts();
    ASSERT_EQ(texts.size(), 2U);
    EXPECT_THAT(texts[0].in_view, test::near({-320, 0}));
    EXPECT_THAT(texts[1].in_view, test::near({320, 0}));
}

TEST_F(Stack, ACopyGoesOnAsTheOriginalDoesAndApartFromIt) {
    tick({Order::push});
    auto copy = sim;
    EXPECT_EQ(copy.hash(), sim.hash());
    tick({Order::answer});
    EXPECT_NE(copy.hash(), sim.hash());
    std::swap(copy, sim);
    tick({Order::answer});
    EXPECT_EQ(copy.hash(), sim.hash());
}

TEST_F(Stack, AnyOrdersKeepEachScenesLifeWellFormed) {
    const auto fresh = sim;
    EXPECT_TRUE(rc::check([&](const std::vector<std::vector<std::uint8_t>>& ticks) {
        sim = fresh;
        int alive = 1;
        int awake = 1;
        for (const auto& numbers : ticks) {
            if (sim.find<Room>() == nullptr) break;
            std::vector<Order> orders;
            for (const std::uint8_t n : std::span(numbers).first(std::min<std::size_t>(numbers.size(), 3))) {
                orders.push_back(static_cast<Order>(n % 8));
            }
            int updates = 0;
            for (const std::string& line : tick(orders)) {
                alive += line.ends_with("load") ? 1 : line.ends_with("destroy") ? -1 : 0;
                updates += line.ends_with("update") ? 1 : 0;
            }
            RC_ASSERT(alive == sim.depth());
            RC_ASSERT(updates == awake);
            // The top scene runs, and so does each beneath it until one that pauses what it covers.
            awake = 0;
            for (auto slot = test::world_of(sim).state().stack.rbegin();
                 slot != test::world_of(sim).state().stack.rend(); ++slot) {
                ++awake;
                if (slot->type->beneath == Beneath::paused) break;
            }
        }
    }));
}

struct Stranger {};
struct Careless {
    bool with_result = false;
    void update(Tick& t) const { with_result ? t.pop(Answer{}) : t.push(Stranger{}); }
};
struct Endless {
    void load(Tick& t) { t.push(Endless{}); }
};
struct Foreign {
    Unmanaged<std::unique_ptr<int>> handle;
};

TEST(StackMisuse, EachMistakeAssertsWithItsRemedy) {
    EXPECT_DEATH(Sim<Careless>().tick(), "Stranger is not one of this game's scenes; add it to run");
    EXPECT_DEATH(Sim<Careless>(Careless{true}).tick(), "give Careless `using Result = Answer;`");
    EXPECT_DEATH(Sim<Endless>(), "load.. that always pushes");
    const Sim<Foreign> foreign;
    EXPECT_DEATH(Sim<Foreign>{foreign}.tick(), "Foreign holds something Unmanaged, so this game cannot be copied");
}

struct Achievement {
    std::string name;
};
struct Unlocked {
    std::string name;
    int rank = 0;
};
struct Asker {
    int rank = 0;
    void update(Tick& t) {
        if (t.input.pressed("fire")) t.emit(Achievement{"first"});
        if (t.input.pressed("confirm")) t.rumble(2, 100_ms, 1);
        if (t.input.pressed("back")) t.quit();
        if (t.input.pressed("pause")) t.replace(Asker{}, transitions::fade(100_ms));
        if (const auto control = t.input.control()) t.rebind("fire", *control);
        for (const Unlocked& unlocked : t.replies<Unlocked>()) rank += unlocked.rank;
    }
    void draw(Canvas& c) const { c.text({}, "{} {}", c.shared<Answer>().number, c.control_label("fire")); }
};

TEST(Requests, GoOutForOneTickAndRepliesComeBackAsInput) {
    Sim<Asker> sim;
    sim.input().tap("fire");
    sim.input().tap("confirm");
    sim.tick();
    EXPECT_THAT(sim.requests<Achievement>(), ElementsAre(testing::FieldsAre("first")));
    EXPECT_THAT(sim.requests<requests::Rumble>(), ElementsAre(testing::FieldsAre(1, 100_ms, 1)));

    sim.input().reply(Unlocked{"first", 7});
    sim.input().reply(Achievement{"not an answer"});
    sim.tick(2);
    EXPECT_EQ(sim.scene<Asker>().rank, 7);
    EXPECT_THAT(sim.requests<Achievement>(), IsEmpty());

    sim.input().tap("back");
    sim.tick(10);
    EXPECT_TRUE(sim.finished());
    EXPECT_EQ(sim.ticks(), 4U);
}

TEST(Requests, AReplyDuringATransitionWaitsForItsEnd) {
    Sim<Asker> sim;
    sim.input().tap("pause");
    sim.tick();
    sim.input().reply(Unlocked{"first", 7});
    sim.tick(20);
    EXPECT_EQ(sim.scene<Asker>().rank, 7);
}

TEST(Requests, ASimCarriesOutARebinding) {
    Sim<Asker> sim;
    sim.input().control(Keyboard::left_shift);
    sim.tick();
    EXPECT_TRUE(sim.draw().says("Left shift"));
}

TEST(Shared, DrawingAValueThatNoTickAskedForLeavesTheHashAlone) {
    Sim<Asker> sim;
    const std::uint64_t before = sim.hash();
    EXPECT_TRUE(sim.draw().says("0 Space"));
    EXPECT_EQ(sim.hash(), before);
    sim.edit_shared<Answer>().number = 5;
    EXPECT_NE(sim.hash(), before);
    EXPECT_TRUE(sim.draw().says("5 Space"));
}

}  // namespace
