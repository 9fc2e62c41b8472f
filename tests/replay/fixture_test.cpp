// Every later build must open the files in tests/fixtures, whole. Never change them, or the game below. For a new
// version of a format, run this with RONDO_NEW_FIXTURES naming a folder beside the others, and keep what it writes.
#include <filesystem>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/rondo.hpp>

#include "fixture_sets.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;
using test::error_of;

struct Medals {
    static constexpr auto shared_for = SharedFor::profile;
    std::map<std::string, int> won;
};
struct Comfort {
    static constexpr auto shared_for = SharedFor::settings;
    float shake = 1;
};
struct Letter {
    std::string text;
};
struct Seed {
    enum class Kind { oak, elm };

    Kind kind = Kind::oak;
    Body body;

    void update(Tick& t) { body.move(t); }
};

struct Garden {
    static constexpr int rewind_ticks = 8;

    Entities<Seed> entities;
    Events<Letter> post;
    Tween<float> sun{0};
    Timer rain;
    Kept<int> presses;
    std::optional<std::string> letter;

    void load(Tick& t) {
        sun = t.tween(0, 1, 2_s, Ease::in_out_sine);
        rain = t.every(300_ms);
        post.send(t, 1_s, Letter{"Zoë"});
    }
    void on(Tick& t, const Letter& arrived) const {
        t.save_value("letter", arrived);
        t.shared<Medals>().won["post"] += 1;
        t.shared<Comfort>().shake = 0.5f;
        t.set_volume("music", 0.25f);
        t.rebind("fire", Keyboard::f);
    }
    void update(Tick& t) {
        if (t.input.pressed("fire")) {
            entities.add(Seed{Seed::Kind::elm, {.pos = t.rng.point_in(t.view), .vel = t.input.axis("move") * 60}});
            *presses += 1;
        }
        if (t.input.pressed("confirm")) t.load_value<Letter>("letter");
        for (const auto& read : t.replies<replies::SlotValue<Letter>>()) letter = read.value.text;
        if (t.input.down("back")) t.rewind();
    }
};

constexpr std::string_view garden_moves =
    "2 axis move 1 -0.5\n5 tap fire\n70 tap confirm\n80 tap fire\n100 press back\n104 release back\n";

// A whole headless run.
class GardenRun {
public:
    explicit GardenRun(detail::Flags flags)
        : engine_(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), {.title = "Garden"},
                  headless(std::move(flags))) {
        Expected<> outcome = engine_.start(detail::list_scenes<Garden>(), "");
        while (outcome && engine_.running()) outcome = engine_.frame();
        EXPECT_EQ(error_of(outcome), "(no error)");
        game = engine_.game();
        EXPECT_EQ(error_of(engine_.finish()), "(no error)");
    }

    [[nodiscard]] const Garden& garden() const { return *game->find<Garden>(); }

    std::optional<Simulation> game;

private:
    static detail::Flags headless(detail::Flags flags) {
        flags.headless = true;
        return flags;
    }

    detail::DesktopEngine engine_;
};

void write_fixtures(const std::string& folder) {
    const test::TempDir sources;
    const GardenRun run({.ticks = 150,
                         .seed = 5,
                         .script = sources.write("moves.txt", garden_moves),
                         .record = folder + "/garden.replay",
                         .keyframes = 130,
                         .save_state = folder + "/garden.save",
                         .data_dir = folder + "/data"});
    std::filesystem::copy_file(sources / "moves.txt", folder + "/moves.txt");
    sources.write("assets/letter.json", R"({"text": "Zoë"})");
    sources.write("assets/story.txt", std::string(400, 'a'));
    EXPECT_EQ(test::run({RONDO_TOOL, "cook", sources / "assets", "-o", sources / "assets.pak"}).status, 0);
    std::filesystem::copy_file(sources / "assets.pak", folder + "/assets.pak");
}

void expect_the_end_of_the_run(const GardenRun& run) {
    EXPECT_EQ(run.game->ticks(), 150U);
    EXPECT_EQ(*run.garden().presses, 2);
    EXPECT_EQ(run.garden().letter, "Zoë");
    EXPECT_EQ(run.game->shared<Medals>().won.at("post"), 1);
    ASSERT_EQ(run.garden().entities.size(), 2);
    for (const Seed& seed : run.garden().entities.pool<Seed>()) {
        EXPECT_EQ(seed.kind, Seed::Kind::elm);
        EXPECT_THAT(seed.body.vel, test::near({53.5f, -27}, 0.01f));
    }
}

void expect_whole(const std::string& folder) {
    SCOPED_TRACE(folder);
    const test::TempDir scratch;
    const GardenRun replayed({.replay = folder + "/garden.replay"});
    const GardenRun loaded({.ticks = 150, .load_state = folder + "/garden.save"});
    expect_the_end_of_the_run(replayed);
    expect_the_end_of_the_run(loaded);
    EXPECT_EQ(loaded.game->hash(), replayed.game->hash());
    const GardenRun rewound(
        {.ticks = 158, .script = scratch.write("back.txt", "151 press back"), .load_state = folder + "/garden.save"});
    EXPECT_EQ(test::world_of(*rewound.game).state().stack[0].record.unscaled,
              test::world_of(*loaded.game).state().stack[0].record.unscaled - 8_s / 60);
    EXPECT_EQ(test::world_of(*rewound.game).state().stack[0].record.unscaled, 134_s / 60);

    expect_the_end_of_the_run(
        GardenRun({.ticks = 150, .seed = 5, .script = folder + "/moves.txt", .data_dir = scratch / "fresh"}));

    std::filesystem::copy(folder + "/data", scratch / "data", std::filesystem::copy_options::recursive);
    const GardenRun next(
        {.ticks = 3, .script = scratch.write("read.txt", "1 tap confirm"), .data_dir = scratch / "data"});
    EXPECT_EQ(next.garden().letter, "Zoë");
    EXPECT_EQ(next.game->shared<Medals>().won.at("post"), 1);
    EXPECT_EQ(next.game->shared<Comfort>().shake, 0.5f);
    EXPECT_TRUE(test::world_of(*next.game).actions().control_of("fire", {}) == InputControl(Keyboard::f));

    const Catalog assets = open_assets(folder + "/assets.pak").value();
    EXPECT_EQ(assets.data<Letter>("letter").text, "Zoë");
    EXPECT_EQ(text_of(assets.file("story.txt").value()), std::string(400, 'a'));
}

TEST(Fixtures, TodaysFilesOpenWhole) { test::check_todays_fixtures(write_fixtures, expect_whole); }

TEST(Fixtures, TheFilesOfEveryEarlierFormatOpenWhole) { test::check_stored_fixtures(expect_whole); }

}  // namespace
