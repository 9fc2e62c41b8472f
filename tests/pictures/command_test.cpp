#include <rondo/state/document/json.hpp>

#include "makers.hpp"
#include "pictures/picture.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

class Tool : public testing::Test {
protected:
    std::string write(const Asset& asset) { return folder.write(asset.file, asset.content); }

    static std::vector<std::string> info(const std::string& path) {
        const Outcome done = run({RONDO, "info", path});
        EXPECT_EQ(done.status, 0) << done.err;
        return lines_of(done.out);
    }

    Picture preview(std::vector<std::string> words) {
        words.insert(words.begin(), {RONDO, "preview", "-o", out});
        const Outcome done = run(words);
        EXPECT_EQ(done.status, 0) << done.err;
        const cook::Bitmap bitmap = cook::decode_picture(bytes_of(content_of(out))).value();
        return {bitmap.size, bitmap.pixels};
    }

    // The one line with which it fails.
    static std::string refusal(std::vector<std::string> words) {
        words.insert(words.begin(), RONDO);
        const Outcome done = run(words);
        EXPECT_EQ(done.status, 1);
        EXPECT_EQ(done.out, "");
        EXPECT_EQ(lines_of(done.err).size(), 1U) << done.err;
        return done.err;
    }

    TempDir folder;
    std::string out = folder / "out/preview.png";
    std::string hero =
        write({"hero.aseprite", ase::file({2, 1}, {{{ase::layer(), ase::tags({{"idle"}, {"run", 0, 1}})}, 30},
                                                   {{ase::cel({}, {1, 1}, rgba({colors::red}))}, 0}})});
};

TEST_F(Tool, InfoPrintsFactsForPeopleAndAsJson) {
    EXPECT_THAT(info(hero),
                IsSupersetOf({"kind: sheet", "width: 2", "frames: 2", "total_ms: 280", "tag_names: idle, run"}));
    const auto facts = detail::parse_json(bytes_of(run({RONDO, "info", hero, "--json"}).out)).value();
    EXPECT_EQ(facts.find("total_ms")->bits, 280U);
    EXPECT_EQ(facts.find("tag_names")->items.at(1).text, "run");
    EXPECT_THAT(info(write({"notes.txt", "hello"})), ElementsAre("kind: file", "bytes: 5"));
}

TEST_F(Tool, InfoMeasuresASoundBeforeItIsMixedDown) {
    const std::string wave = "RIFF" + u32s({48}) + "WAVEfmt " + u32s({16}) + u16s({1, 3}) + u32s({8000, 48000}) +
                             u16s({6, 16}) + "data" + u32s({12}) + u16s({16384, -16384, 16384, -16384, 16384, -16384});
    EXPECT_THAT(info(write({"a.wav", wave})),
                IsSupersetOf({"kind: sound", "channels: 3", "rate: 8000", "frames: 2", "rms: 0.5"}));
}

TEST_F(Tool, InfoGivesAFontsOwnMeasures) {
    EXPECT_THAT(info(RONDO_TEST_FONT),
                IsSupersetOf({"kind: font", "units_per_em: 1000", "ascent: 859", "descent: -190"}));
}

TEST_F(Tool, InfoDescribesAPakWhateverItIsCalled) {
    const test::TempDir elsewhere;
    const std::string pak = elsewhere / "pak.png";
    ASSERT_EQ(run({RONDO, "cook", folder.path(), "-o", pak}).status, 0);
    EXPECT_THAT(info(pak), IsSupersetOf({"kind: pak", "sheets: 1", "sprites: 3", "sounds: 0"}));
    EXPECT_THAT(refusal({"info", write({"cut.pak", content_of(pak).substr(0, 40)})}), HasSubstr("cut.pak: "));
}

TEST_F(Tool, InfoNeedsNoGpuAndPreviewSaysThatItDoes) {
    std::vector<std::string> words{
        "env", "VK_DRIVER_FILES=none", "VK_ICD_FILENAMES=none", "__EGL_VENDOR_LIBRARY_FILENAMES=none", RONDO, "info",
        hero};
    EXPECT_EQ(run(words).status, 0);
    words[5] = "preview";
    words.insert(words.end(), {"-o", out});
    const Outcome done = run(words);
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("install a graphics driver"));
}

TEST_F(Tool, PreviewDrawsOnATransparentCanvas) {
    const Picture picture{{3, 1}, {colors::blue, colors::clear, {255, 0, 0, 128}}};
    EXPECT_EQ(preview({write({"a", picture})}), picture);
    EXPECT_THAT(letters(preview({hero})), ElementsAre(".."));
    EXPECT_THAT(letters(preview({hero, "--frame", "1"})), ElementsAre("R."));
    EXPECT_GT(count(preview({SOURCE_DIR "/examples/animation/assets/digits.fnt"}), colors::white), 50);
}

TEST_F(Tool, RefusesWhatItCannotDoInOneLine) {
    EXPECT_THAT(refusal({"info", folder / "gone.png"}), HasSubstr("gone.png: "));
    EXPECT_THAT(refusal({"info", folder.path()}), HasSubstr(folder.path()));
    EXPECT_THAT(refusal({"preview", hero, "-o", out, "--frame", "2"}),
                HasSubstr("has no frame 2; give --frame a number from 0 to 1"));
    EXPECT_THAT(refusal({"preview", hero, "-o", out, "--level", "Cave"}), HasSubstr("is not a map"));
    EXPECT_THAT(refusal({"preview", write({"a.txt", "hello"}), "-o", out}), HasSubstr("nothing to draw"));
    EXPECT_THAT(refusal({"preview", hero, "-o", folder / "./hero.aseprite"}), HasSubstr("give -o another name"));
    EXPECT_FALSE(exists(out));
    EXPECT_EQ(run({RONDO, "preview", hero}).status, 2);
}

}  // namespace
