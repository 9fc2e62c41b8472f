#include <filesystem>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

#include "store/visit.hpp"
#include "support/world.hpp"

namespace slots {
namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;

// Two builds' types cannot share a program here: it would know both. So the older is packed under the newer's name.
struct Satchel {
    int apples = 0;
};
struct OldSatchel {
    int apples = 3;
    int pears = 4;
};
struct LaterSatchel {
    static constexpr int saved_version = 2;
    int apples = 0;

    void migrate(const SavedFields& /*old*/) {}
};
struct Visits {
    static constexpr auto shared_for = SharedFor::profile;
    int ended = 0;
};

struct Orchard {
    std::vector<replies::SlotLoaded> loads;
    int saves = 0;
    int steps = 0;

    void update(Tick& t) {
        steps += 1;
        if (t.input.pressed("confirm")) t.load_game("old");
        if (t.input.pressed("fire")) t.shared<Satchel>().apples += 1;
        for (const auto& loaded : t.replies<replies::SlotLoaded>()) loads.push_back(loaded);
        saves += static_cast<int>(t.replies<replies::SlotSaved>().size());
    }
    void destroy(Tick& t) {
        t.shared<Visits>().ended += 1;
        t.save_game("old");
    }
};

template <class T>
std::string slot_with(const std::string& name) {
    const T value;
    Sim<Orchard> sim;
    const detail::Blob packed = detail::pack(detail::type_of<T>(), &value).value();
    test::world_of(sim).state().shared = detail::SharedState::restore({{{.name = name, .packed = packed}}}).value();
    return std::string(text_of(sim.save()));
}

struct Game {
    explicit Game(const std::string& folder)
        : engine(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60),
                 {.before_tick =
                      [this](const Simulation& /*game*/, VirtualInput input) {
                          if (!press.empty()) input.tap(std::exchange(press, {}));
                      }},
                 {.headless = true, .data_dir = folder}) {
        EXPECT_TRUE(engine.start(detail::list_scenes<Orchard>(), ""));
    }
    void tap(std::string action) {
        press = std::move(action);
        for (int i = 0; i < 3; ++i) ASSERT_TRUE(engine.frame());
    }
    [[nodiscard]] const Orchard& orchard() const { return *engine.game().find<Orchard>(); }

    std::string press;
    detail::DesktopEngine engine;
};

replies::SlotLoaded loading(const std::string& slot) {
    const test::TempDir home;
    home.write("slots/old.slot", slot);
    Game game(home.path());
    game.tap("confirm");
    game.tap("fire");
    const replies::SlotLoaded loaded = game.orchard().loads.at(0);
    EXPECT_TRUE(game.engine.finish());
    EXPECT_TRUE(std::ranges::any_of(platform::files_in(home / "backups/slots"), [&](const auto& file) {
        return file.name.contains("unread") && test::content_of(home / ("backups/slots/" + file.name)) == slot;
    })) << "the game has saved over what it could not read";
    return loaded;
}

TEST(SlotLoad, ASharedTypeThatNoLongerExistsIsALoss) {
    EXPECT_THAT(loading(slot_with<OldSatchel>("Knapsack")).losses,
                ElementsAre("Knapsack: no longer exists, so it is dropped"));
}

TEST(SlotLoad, ADropInASharedValueIsALossBeforeAnyTickHasAskedForIt) {
    EXPECT_THAT(loading(slot_with<OldSatchel>("Satchel")).losses,
                ElementsAre("Satchel.pears: no longer exists, so it is dropped"));
}

TEST(SlotLoad, ASharedValueThatHasMovedToTheProfileDoesNotGoOverIt) {
    EXPECT_THAT(loading(slot_with<OldSatchel>("Visits")).losses, ElementsAre(HasSubstr("kept between runs")));
}

TEST(SlotLoad, ASharedValueOfAHigherVersionIsAnErrorAndTheGameGoesOn) {
    const std::string slot = slot_with<LaterSatchel>("Satchel");
    EXPECT_THAT(loading(slot).error, HasSubstr("Satchel: was stored at version 2"));

    Sim<Orchard> sim;
    sim.tick(4);
    EXPECT_THAT(test::error_of(sim.load(bytes_of(slot))), HasSubstr("was stored at version 2"));
    EXPECT_EQ(sim.scene<Orchard>().steps, 4);
}

TEST(Suspend, StoresWhatAnExitWouldAndLeavesTheGameAsItWas) {
    const test::TempDir home;
    {
        Game game(home.path());
        game.tap("fire");
        const std::uint64_t hash = game.engine.game().hash();
        game.engine.suspend();
        EXPECT_EQ(game.engine.game().hash(), hash);
        game.tap("fire");
        EXPECT_EQ(game.orchard().saves, 0);
        game.engine.suspend();
    }
    Game next(home.path());
    EXPECT_EQ(next.engine.game().shared<Visits>().ended, 1);
    next.tap("confirm");
    EXPECT_EQ(next.engine.game().shared<Satchel>().apples, 2);
    EXPECT_EQ(next.orchard().steps, 8);
}

TEST(Notices, AreDrawnOverTheGameForAWhileAndChangeNoHash) {
    const test::TempDir home;
    const auto shown = [&](int frames) {
        home.write("profile.json", "{");
        std::filesystem::remove_all(home / "backups");
        Game game(home.path());
        Game plain("");
        for (int i = 0; i < frames; ++i) EXPECT_TRUE(game.engine.frame() && plain.engine.frame());
        EXPECT_EQ(game.engine.game().hash(), plain.engine.game().hash());
        EXPECT_TRUE(game.engine.finish());
        return game.engine.last_frame().says("was damaged");
    };
    EXPECT_TRUE(shown(600));
    EXPECT_FALSE(shown(780));
}

}  // namespace
}  // namespace slots
