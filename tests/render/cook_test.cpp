#include <libdeflate.h>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/pak/pak_writer.hpp>
#include <rondo/render/png.hpp>

#include "cook/packer.hpp"
#include "pictures/picture.hpp"
#include "studio.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using namespace std::string_literals;
using test::error_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string both = type + data;
    return big_endian(data.size()) + both + big_endian(libdeflate_crc32(0, both.data(), both.size()));
}

// A PNG put together from its specification. `rows` has each row's filter byte, and is stored, not compressed.
std::string png(Vec2i size, char depth, char type, const std::string& rows, const std::string& extra = "",
                char interlace = 0) {
    const auto length = static_cast<char>(rows.size());
    const std::string stored = "\x78\x01\x01"s + length + '\0' + static_cast<char>(~length) + '\xFF' + rows +
                               big_endian(libdeflate_adler32(1, rows.data(), rows.size()));
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", big_endian(size.x) + big_endian(size.y) + depth + type + "\0\0"s + interlace) + extra +
           chunk("IDAT", stored) + chunk("IEND", "");
}

std::vector<Color> decoded(const std::string& file) {
    const auto bitmap = cook::decode_picture(bytes_of(file));
    EXPECT_EQ(error_of(bitmap), "(no error)");
    return bitmap ? bitmap->pixels : std::vector<Color>{};
}

TEST(Png, OfEveryColourTypeAndDepthIsRead) {
    EXPECT_THAT(decoded(png({2, 1}, 1, 0, "\0\x40"s)), ElementsAre(colors::black, colors::white));
    EXPECT_THAT(decoded(png({2, 1}, 4, 0, "\0\x3A"s, chunk("tRNS", "\0\x0A"s))),
                ElementsAre(rgb(0x333333), Color{170, 170, 170, 0}));
    EXPECT_THAT(decoded(png({1, 1}, 16, 2, "\0\x12\xFF\x34\x80\x56\0"s)), ElementsAre(rgb(0x123456)));
    EXPECT_THAT(decoded(png({2, 1}, 2, 3, "\0\x40"s, chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\x80"))),
                ElementsAre(Color{4, 5, 6}, Color{1, 2, 3, 128}));
    EXPECT_THAT(decoded(png({1, 1}, 8, 4, "\0\x10\x20"s)), ElementsAre(Color{16, 16, 16, 32}));
    EXPECT_THAT(decoded(png({1, 1}, 8, 6, "\0\x40\x50\x60\x70"s, chunk("gAMA", big_endian(100'000)))),
                ElementsAre(Color{64, 80, 96, 112}));
    EXPECT_THAT(decoded(png({2, 2}, 8, 0, "\0\1\0\2\0\3\4"s, "", 1)),
                ElementsAre(rgb(0x010101), rgb(0x020202), rgb(0x030303), rgb(0x040404)));
}

TEST(Png, ThatWeWriteIsReadBackByLibpng) {
    Rng rng(1);
    render::Picture picture{{37, 11}};
    for (int i = 0; i < 37 * 11; ++i) picture.pixels.push_back(std::bit_cast<Color>(rng.bits()));
    EXPECT_EQ(decoded(std::string(text_of(render::encode_png(picture)))), picture.pixels);
}

TEST(Png, ThatIsBadIsRefusedWithItsCause) {
    const auto why = [](const std::string& file) { return error_of(test::cook_art({{"bad.png", file}})); };
    const std::string good = png({1, 1}, 8, 0, "\0\1"s);
    EXPECT_THAT(why(""), HasSubstr("bad.png: is empty"));
    EXPECT_THAT(why("\xFF\xD8\xFF\xE0 and so on"), HasSubstr("bad.png: is a JPEG that cannot be read"));
    EXPECT_THAT(why(png({0, 1}, 8, 0, "")), HasSubstr("gives no size"));
    EXPECT_THAT(why(png({4097, 1}, 8, 0, "")), HasSubstr("is 4097x1, and a picture may be 4096"));
    EXPECT_THAT(why(png({1, 1}, 7, 0, "\0\1"s)), HasSubstr("is a damaged PNG"));
    EXPECT_THAT(why(png({1, 9}, 8, 0, "\0\1"s)), HasSubstr("is a damaged PNG"));
    for (std::size_t length = 1; length < good.size() - 12; ++length)
        EXPECT_THAT(why(good.substr(0, length)), HasSubstr("bad.png: is"));
}

TEST(Png, OfTenBillionPixelsIsRefusedInTwoGigabytesOfMemory) {
#ifdef __SANITIZE_ADDRESS__
    const std::vector<std::string> cap{"env", "ASAN_OPTIONS=max_allocation_size_mb=2048:hard_rss_limit_mb=2048"};
#else
    const std::vector<std::string> cap{"prlimit", "--as=2000000000"};
#endif
    const test::TempDir folder;
    folder.write("assets/vast.png", png({100'000, 100'000}, 8, 6, "\0"s));
    const test::Outcome outcome =
        test::run({cap[0], cap[1], RONDO, "cook", folder / "assets", "-o", folder / "assets.pak", "--jobs=2"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(test::lines_of(outcome.err), ElementsAre(AllOf(HasSubstr("vast.png: "), HasSubstr("100000"))));
}

TEST(Png, WithFarMorePixelsThanItsSizeIsRefusedWithoutInflatingThem) {
    // Any number of stored blocks may follow one another, and this stream never ends.
    std::string stream = "\x78\x01";
    for (int i = 0; i < 4; ++i) stream += "\0\xFF\xFF\0\0"s + std::string(0xFFFF, '\0');
    const std::string file = png({1, 1}, 8, 0, "", chunk("IDAT", stream));
    EXPECT_THAT(error_of(cook::decode_picture(bytes_of(file))), HasSubstr("far more pixels than its size says"));
}

TEST(Atlas, IsPremultipliedWithEachEdgeRepeatedInItsMargin) {
    const Art art =
        *test::cook_art({{"a", test::filled({1, 1}, {255, 100, 0, 51})}, {"b", test::filled({1, 1}, colors::blue)}});
    const detail::Page& page = detail::contents_of(art).pages.at(0);
    ASSERT_EQ(page.size, (Vec2i{5, 2}));
    const Color faint{51, 20, 0, 51};
    EXPECT_THAT((detail::ByteReader(page.pixels).get<std::array<Color, 5>>()),
                ElementsAre(faint, faint, colors::blue, colors::blue, colors::blue));
}

TEST(Atlas, KeepsPicturesApartAndWastesLittle) {
    Rng rng(3);
    std::vector<Vec2i> sizes{{256, 256}, {256, 1}, {1, 256}};
    float area = 0;
    for (int i = 0; i < 900; ++i) sizes.push_back({rng.integer(1, 60), rng.integer(1, 60)});
    const cook::Packing packing = cook::pack(sizes, {256, 256}, 1);
    const auto rect = [&](std::size_t i) {
        return Rect::between(packing.places[i].corner, packing.places[i].corner + sizes[i]);
    };
    int clashes = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const int page = packing.places[i].page;
        ASSERT_EQ(rect(i).cropped(Rect::between({}, packing.pages.at(page))), rect(i));
        area += rect(i).grown(1).w * rect(i).grown(1).h;
        for (std::size_t j = 0; j < i; ++j)
            clashes += packing.places[j].page == page && rect(i).grown(1).overlaps(rect(j).grown(1)) ? 1 : 0;
    }
    EXPECT_EQ(clashes, 0);
    EXPECT_GT(area / (static_cast<float>(packing.pages.size()) * 258 * 258), 0.85f);
}

TEST(ShaderErrors, GiveTheAuthorsFileAndLine) {
    const auto why = [](const std::string& source) { return error_of(test::cook_art({{"glow.glsl", source}})); };
    EXPECT_EQ(why("\xEF\xBB\xBF// é\r\nvec4 shade(Pixel p) { return p.color; } // no newline"), "(no error)");
    EXPECT_THAT(why("\nvec4 shade(Pixel p) {\n    return colour;\n}"),
                AllOf(HasSubstr("glow.glsl:3: "), HasSubstr("colour")));
    EXPECT_THAT(why("vec4 shade(Pixel p) {\n    return p.color * 2;\n}"), HasSubstr("glow.glsl:2: "));
    EXPECT_THAT(why("vec4 shade(Pixel p) { return vec4(bitCount(3)); }"), HasSubstr("glow.glsl:1: "))
        << "too new for ES 3.00";
    EXPECT_THAT(why("uniform float time;\nvec4 shade(Pixel p) { return vec4(time); }"), HasSubstr("glow.glsl:1: "))
        << "not on Vulkan";
    EXPECT_THAT(why("#version 300 es\n"), HasSubstr("glow.glsl:1: "));
    EXPECT_THAT(why(""), HasSubstr("glow.glsl: has no shade function"));
    EXPECT_THAT(why("v\0e\0c\0"s), HasSubstr("is not text"));
}

TEST(CookedArt, ThatIsDamagedOrStaleIsRefused) {
    const auto opened = [](detail::PakKind kind, auto... parts) {
        detail::ByteWriter entry;
        (entry.put(parts), ...);
        detail::PakWriter pak;
        pak.add(kind, "x", entry.take());
        return Art::open(*detail::Pak::open(*pak.finish(), "game.pak"));
    };
    using detail::FontRecord;
    using detail::GlyphRecord;
    EXPECT_EQ(error_of(opened(detail::font_kind, FontRecord{1, 1, 48, 0, 1, 0}, GlyphRecord{'a'})), "(no error)");
    EXPECT_FALSE(opened(detail::font_kind, FontRecord{1, 1, 0, 0, 1, 0}, GlyphRecord{'a'}));
    EXPECT_FALSE(opened(detail::font_kind, FontRecord{1, 1, 48, ~0U, 0, 0}));
    EXPECT_FALSE(opened(detail::font_kind, FontRecord{1, 1, 48, 0, ~0U, ~0U}));
    EXPECT_FALSE(opened(detail::font_kind, FontRecord{1, 1, 48, 0, 2, 0}, GlyphRecord{'b'}, GlyphRecord{'a'}));
    EXPECT_FALSE(opened(detail::font_kind, FontRecord{1, 1, 48, 0, 1, 0}, GlyphRecord{.place = {0, 0, 0, 1, 1}}));
    EXPECT_FALSE(opened(detail::shader_kind, detail::ShaderRecord{0, 9}, 0x07230203));
    const Expected<Art> stale = opened(detail::shader_kind, detail::ShaderRecord{0, 1}, 0x07230203);
    EXPECT_THAT(error_of(render::Renderer::create(nullptr, stale.value())), HasSubstr("another version"));
}

}  // namespace
