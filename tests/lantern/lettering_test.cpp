// The kit's menus and dialogue, set in Lantern's bitmap font.
#include <algorithm>

#include <gtest/gtest.h>

#include <rondo/sim.hpp>

namespace {

using namespace rondo;

constexpr const char* long_words = "Nobody runs from that bell to this gate in time";

struct Notice {
    MenuOptions options;
    SequenceOf<> speech;
    MenuPanel menu;
    std::string name = "Pim";

    void update(Tick& t) {
        speech.update(t);
        if (!speech.done()) return;
        MenuBuilder rows = menu.update(t, options);
        rows.label(long_words);
        rows.text_field("Name", name);
    }
    void draw(Canvas& c) const {
        speech.draw(c);
        menu.draw(c);
    }
};

Sim<Notice> shown(Notice notice) {
    Sim<Notice> sim(std::move(notice), {.assets = open_assets(LANTERN_PAK).value()});
    sim.tick(2);
    return sim;
}

// A bitmap font's letters are pictures, and only the built-in font's are glyphs.
std::ptrdiff_t built_in_letters(const DrawList& list) {
    return std::ranges::count(detail::drawing_of(list).quads.all(), detail::QuadKind::glyph, &detail::Quad::kind);
}

TEST(Lettering, AMenuIsFittedToItsFontAndDrawnInIt) {
    EXPECT_GT(built_in_letters(shown({{.title = "Owl"}}).draw()), 0);

    auto sim = shown({{.title = "Owl", .text_size = 22, .font = "font"}});
    EXPECT_TRUE(sim.draw().says("Owl") && sim.draw().says(long_words) && sim.draw().says("Pim"));
    EXPECT_EQ(built_in_letters(sim.draw()), 0);
    const float words = 2 * sim.assets().measure(long_words, {.font = "font"}).x;
    const float margins = sim.scene<Notice>().menu.area({0, 0, 640, 360}).w - words;
    EXPECT_GE(margins, 2.7f * 22);
    EXPECT_LT(margins, 3.7f * 22);
}

TEST(Lettering, SaySpeaksInItsFontAndSize) {
    EXPECT_GT(built_in_letters(shown({.speech = {steps::Say{"Owl", long_words, 0}}}).draw()), 0);

    auto sim = shown({.speech = {steps::Say{"Owl", long_words, 0, {}, "font", 11}}});
    EXPECT_EQ(built_in_letters(sim.draw()), 0);
    ASSERT_EQ(sim.draw().texts().size(), 2U);
    for (const DrawnText& text : sim.draw().texts()) EXPECT_EQ(text.size, 11) << text.text;
}

}  // namespace
