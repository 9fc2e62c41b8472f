// As fixture_test.cpp, for a pak with every kind of entry and a save with each of the kit's values.
#include <filesystem>

#include <rondo/platform/files.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/replay/keyframe_diff.hpp>
#include <rondo/rondo.hpp>
#include <rondo/store/save_format.hpp>

#include "fixture_sets.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;

struct Shed {
    Entities<> entities;
    Contacts contacts;
    Animator knight{"knight"};
    ParticleCloud sparks;
    CameraRig rig;
    MenuPanel menu;
    SequenceOf<> story;
    Playback film;
    int lives = 3;

    void load(Tick& t) {
        knight.play(t, "strike", {.speed = 0});
        sparks.emit(t, {5, 6}, {.count = 7, .life = 9_s, .variety = 0});
        rig.place({40, 50});
        story = {steps::Wait{100_ms}, steps::Say{"Zoë", "Hello"}, steps::Ask{"More?", {"Yes", "No"}}};
    }
    void update(Tick& t) {
        menu.update(t).slider("Lives", lives, 1, 9);
        story.update(t);
        if (t.tick == 30) film = Playback::last(t, 250_ms);
    }
    void draw(Canvas& c) const {
        c.camera(rig.at(c));
        c.sprite(knight.frame(c), {40, 50});
        sparks.draw(c);
        menu.draw(c);
        story.draw(c);
    }
};

void write_kit_fixtures(const std::string& folder) {
    const test::TempDir sources;
    std::filesystem::create_directory(sources / "assets");
    for (const char* file : {"examples/animation/assets/knight.aseprite", "examples/animation/assets/digits.fnt",
                             "examples/animation/assets/digits.png", "examples/catch/assets/coin.wav",
                             "examples/languages/assets/strings.csv", "examples/maps/assets",
                             "examples/shaders/assets/ripple.glsl", "tests/fuzz/seeds/font/blocks.ttf"}) {
        std::filesystem::copy(std::filesystem::path(SOURCE_DIR) / file, sources / "assets");
    }
    sources.write("assets/rondo.json", R"({"files": {"cellar.tmx": {"group": "below"}}})");
    ASSERT_EQ(test::run({RONDO_TOOL, "cook", sources / "assets", "-o", sources / "kit.pak"}).status, 0);
    std::filesystem::copy_file(sources / "kit.pak", folder + "/kit.pak");

    Sim<Shed> sim({.assets = open_assets(folder + "/kit.pak").value()});
    sim.tick(60);
    ASSERT_TRUE(platform::write_file(folder + "/kit.save", sim.save()));
}

void expect_whole_pak(const Catalog& assets) {
    EXPECT_GT(assets.frame_count("knight"), 1);
    EXPECT_EQ(assets.measure("0", {.font = "digits"}).y, 7);
    EXPECT_EQ(assets.measure("AB", {.size = 100, .font = "blocks"}), (Vec2{175, 100}));
    EXPECT_GT(assets.sounds().length("coin"), 50_ms);
    EXPECT_THAT(assets.languages(), testing::ElementsAre("de", "en", "fr"));
    EXPECT_EQ(localized(assets, "coins", {{"count", 2}}), "2 coins");
    EXPECT_EQ(assets.data<TileMap>("meadow").bounds, (Rect{0, 0, 480, 192}));
    EXPECT_FALSE(assets.loaded("below"));
    const Catalog below = detail::with_state(assets, {.groups = {hash_name("below")}, .language = "en"}).value();
    EXPECT_EQ(test::error_of(below.find_data<TileMap>("cellar")), "(no error)");
    // The renderer refuses a shader that was cooked with other GLSL than its own.
    EXPECT_EQ(test::error_of(render::Renderer::create(nullptr, assets)), "(no error)");
}

void expect_whole_kit(const std::string& folder) {
    SCOPED_TRACE(folder);
    const Catalog assets = open_assets(folder + "/kit.pak").value();
    expect_whole_pak(assets);

    Sim<Shed> sim({.assets = assets});
    sim.scene<Shed>() = {};
    const auto changes = sim.load(bytes_of(test::content_of(folder + "/kit.save")));
    ASSERT_EQ(test::error_of(changes), "(no error)");
    EXPECT_THAT(*changes, testing::Each(testing::Not(testing::HasSubstr("dropped"))));
    EXPECT_THAT(*changes, testing::Each(testing::Not(testing::ContainsRegex("Shed.(menu|story|rig)"))));
    const Shed& shed = sim.scene<Shed>();
    EXPECT_EQ(shed.knight.tag(), AssetId("strike"));
    EXPECT_EQ(shed.film.length(), 250_ms);
    const DrawList frame = sim.draw();
    EXPECT_THAT(frame.sprites().at(0).in_view, test::near({320, 180}));
    EXPECT_EQ(std::ranges::count(frame.shapes(), Vec2{4, 4}, &DrawnShape::size), 7);
    EXPECT_TRUE(frame.says("Lives"));
    EXPECT_TRUE(frame.says("Hello"));
    sim.input().tap("confirm");
    sim.tick();
    EXPECT_TRUE(sim.draw().says("More?") && sim.draw().says("Yes"));
}

// As a replay would hold it against a keyframe.
void expect_the_same_play(const std::string& folder) {
    Sim<Shed> sim({.assets = open_assets(folder + "/kit.pak").value()});
    sim.tick(60);
    const detail::SaveFile save = detail::read_save(bytes_of(test::content_of(folder + "/kit.save")), folder).value();
    const auto differences = [&] {
        return detail::diff_keyframe(save.game.bytes(), test::world_of(sim), 9).value().lines;
    };
    EXPECT_THAT(differences(), testing::IsEmpty()) << folder;
    sim.scene<Shed>().menu.set_focus(0);
    sim.scene<Shed>().rig.zoom = 2;
    EXPECT_THAT(differences(), testing::ElementsAre("Shed.rig.zoom: 1.0 != 2.0")) << folder;
}

TEST(Fixtures, EveryEarlierKitAgreesWithTheSamePlayToday) { test::check_stored_fixtures(expect_the_same_play); }

TEST(Fixtures, TodaysKitOpensWhole) { test::check_todays_fixtures(write_kit_fixtures, expect_whole_kit); }

TEST(Fixtures, EveryEarlierKitOpensWhole) { test::check_stored_fixtures(expect_whole_kit); }

}  // namespace
