// What text costs the game's thread: a frame of 10,000 short labels, or of 300 paragraphs, and a glyph's first showing.
#include <rondo/assets/art/art_contents.hpp>
#include <rondo/sim.hpp>
#include <rondo/text/shaping/harfbuzz_font.hpp>

#include "support/report.hpp"

namespace {

using namespace rondo;

constexpr int frames = 61;
constexpr int label_count = 10'000;
constexpr int paragraph_count = 300;

// Nanoseconds for each of the `count` calls of `draw(canvas, index, frame)` in a frame.
double nanoseconds(const Art& art, int count, auto draw) {
    DrawList list;
    std::vector<double> samples;
    for (int frame = 0; frame < frames; ++frame) {
        const double start = bench::thread_seconds();
        list.begin({640, 360}, {.view = {0, 0, 640, 360}}, colors::black);
        Painter c(list, art);
        for (int index = 0; index < count; ++index) draw(c, index, frame);
        samples.push_back((bench::thread_seconds() - start) * 1e9 / count);
    }
    return bench::median(samples);
}

Vec2 place_of(int index) { return Vec2i{index % 100 * 6, index / 100 * 3}; }

double labels(const Art& art, const TextOptions& options, bool changing) {
    return nanoseconds(art, label_count, [&](Painter& c, int index, int frame) {
        c.text(place_of(index), options, "HP {}", index + (changing ? frame * label_count : 0));
    });
}

double paragraphs(const Art& art, const TextOptions& options) {
    std::vector<std::string> texts(paragraph_count);
    for (int index = 0; std::string& text : texts)
        text = format_text("Potion {} restores some health, and cures any poison that is weaker than itself.", index++);
    return nanoseconds(art, paragraph_count, [&](Painter& /*c*/, int index, int /*frame*/) {
        RONDO_ASSERT(art.measure(texts[index], options).y > 0, "the size is used, so that it is taken");
    });
}

double microseconds_a_glyph(const Art& art, std::string_view text) {
    const detail::ArtContents& contents = detail::contents_of(art);
    const detail::TextLayout layout = contents.lay_out(text, {});
    std::vector<double> samples;
    for (int round = 0; round < frames; ++round) {
        const double start = bench::thread_seconds();
        for (const detail::PlacedGlyph& glyph : layout.glyphs)
            static_cast<void>(
                static_cast<const detail::HarfBuzzFont&>(*contents.fonts[glyph.font].outlines).draw(glyph.shape));
        samples.push_back((bench::thread_seconds() - start) * 1e6 / static_cast<double>(layout.glyphs.size()));
    }
    return bench::median(samples);
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv,
                               {"labels", "counters", "font_labels", "font_counters", "measure", "new_glyph"});
    const Expected<Catalog> opened = open_assets(TEXT_PAK);
    if (!opened) exit_with(opened.error());
    const Catalog& art = *opened;
    const double squares = nanoseconds(art, label_count, [](Painter& c, int index, int /*frame*/) {
        for (int letter = 0; letter < 6; ++letter) c.sprite("coin", place_of(index + letter));
    });
    const auto print = [&](const char* name, auto measure) {
        if (report.wants(name)) report.print(name, "ns", {{"rondo", measure()}, {"limit", squares, "six sprites"}});
    };
    print("labels", [&] { return labels(art, {}, false); });
    print("counters", [&] { return labels(art, {}, true); });
    print("font_labels", [&] { return labels(art, {.font = "mono"}, false); });
    print("font_counters", [&] { return labels(art, {.font = "mono"}, true); });
    print("measure", [&] { return paragraphs(art, {.wrap = 200, .font = "mono"}); });
    if (report.wants("new_glyph")) {
        report.print("new_glyph", "us",
                     {{"rondo", microseconds_a_glyph(art, "你好")}, {"limit", 1e6 / 60 / 100, "1% of a frame"}});
    }
}
