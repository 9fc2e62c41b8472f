// The program of `./dev check text`: text_conformance UNICODE_FOLDER FONTS_FOLDER. It holds Rondo to Unicode's own test
// files, and to the `hb-shape` that is on PATH.
#include <algorithm>
#include <filesystem>
#include <ranges>
#include <sstream>

#include <fmt/ranges.h>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

#include "cook/cooker.hpp"
#include "support/shell.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using detail::TextCell;
using detail::TextDirection;

struct Tally {
    std::string name;
    int passed = 0;
    int excused = 0;
    int failed = 0;

    void add(bool right, const std::string& what, bool excuse = false) {
        ++(right ? passed : excuse ? excused : failed);
        if (!right && !excuse && failed <= 10) log_line("{}: fails {}", name, what);
    }
    [[nodiscard]] bool report(std::string_view excuse = {}) const {
        fmt::println("{}: {} of {}{}", name, passed, passed + excused + failed,
                     excused > 0 ? format_text("; {} {}", excused, excuse) : "");
        return passed > 0 && failed == 0;
    }
};

std::vector<std::string> split(const std::string& text, char sign = ' ') {
    std::vector<std::string> parts;
    std::istringstream in(text);
    for (std::string part; sign == ' ' ? in >> part : std::getline(in, part, sign);) parts.push_back(part);
    return parts;
}

// Calls `visit(data, comment)` for each line that has data.
void each_case(const std::string& path, auto visit) {
    for (const std::string& line : test::lines_of(test::content_of(path))) {
        const std::size_t comment = std::min(line.find('#'), line.size());
        if (comment > 0) visit(line.substr(0, comment), line.substr(comment));
    }
}

// "÷ 0061 × 0301 ÷": whether the sign before each code point but the first is as `flag` says.
bool breaks_as_listed(const std::string& data, bool TextCell::* flag) {
    const std::vector<std::string> words = split(data);
    std::u32string codes;
    for (std::size_t i = 1; i < words.size(); i += 2)
        codes += static_cast<char32_t>(detail::parse_hex(words[i]).value());
    std::vector<TextCell> cells(codes.size());
    detail::full_shaper()->find_letters(codes, cells);
    detail::full_shaper()->find_line_breaks(codes, cells, {});
    return std::ranges::all_of(std::views::iota(std::size_t{1}, codes.size()),
                               [&](std::size_t i) { return cells[i].*flag == (words[2 * i] == "÷"); });
}

// An x among the levels is for a character that the rules remove.
bool runs_as_listed(const std::u32string& codes, TextDirection direction, const std::vector<std::string>& levels,
                    const std::vector<std::string>& order) {
    std::vector<TextCell> cells(codes.size());
    detail::full_shaper()->find_levels(codes, cells, direction);
    std::vector<detail::LevelRun> runs;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (levels[i] == "x") continue;
        if (detail::parse_int(levels[i]) != cells[i].level) return false;
        runs.push_back({i, i + 1, cells[i].level});
    }
    detail::order_visually(runs);
    return std::ranges::equal(runs, order, {}, &detail::LevelRun::begin,
                              [](const std::string& place) { return std::stoul(place); });
}

bool check_directions(const std::string& folder) {
    Tally by_character{"BidiCharacterTest.txt"};
    each_case(folder + "/BidiCharacterTest.txt", [&](const std::string& data, const std::string& /*comment*/) {
        const std::vector<std::string> fields = split(data + ' ', ';');
        std::u32string codes;
        for (const std::string& word : split(fields[0]))
            codes += static_cast<char32_t>(detail::parse_hex(word).value());
        const auto direction = static_cast<TextDirection>((std::stoi(fields[1]) + 1) % 3);
        by_character.add(runs_as_listed(codes, direction, split(fields[3]), split(fields[4])), data);
    });

    const std::map<std::string, char32_t> samples{
        {"L", 'a'},      {"R", 0x5D0},    {"AL", 0x627},   {"EN", '1'},     {"ES", '+'},     {"ET", '$'},
        {"AN", 0x660},   {"CS", ','},     {"NSM", 0x300},  {"BN", 0xAD},    {"B", 0x2029},   {"S", '\t'},
        {"WS", ' '},     {"ON", '!'},     {"LRE", 0x202A}, {"RLE", 0x202B}, {"PDF", 0x202C}, {"LRO", 0x202D},
        {"RLO", 0x202E}, {"LRI", 0x2066}, {"RLI", 0x2067}, {"FSI", 0x2068}, {"PDI", 0x2069}};
    Tally by_class{"BidiTest.txt"};
    std::vector<std::string> levels;
    std::vector<std::string> order;
    each_case(folder + "/BidiTest.txt", [&](const std::string& data, const std::string& /*comment*/) {
        if (data.starts_with('@')) {
            (data.starts_with("@Levels") ? levels : order) = split(data.substr(data.find(':') + 1));
            return;
        }
        std::u32string codes;
        for (const std::string& name : split(data.substr(0, data.find(';')))) codes += samples.at(name);
        const int directions = std::stoi(data.substr(data.find(';') + 1));
        for (int each = 0; each < 3; ++each) {
            if ((directions >> each & 1) != 0)
                by_class.add(runs_as_listed(codes, static_cast<TextDirection>(each), levels, order), data);
        }
    });
    const bool first = by_character.report();
    return by_class.report() && first;
}

bool check_breaks(const std::string& folder) {
    Tally letters{"GraphemeBreakTest.txt"};
    each_case(folder + "/auxiliary/GraphemeBreakTest.txt",
              [&](const std::string& data, const std::string& /*comment*/) {
                  letters.add(breaks_as_listed(data, &TextCell::starts_letter), data);
              });
    Tally lines{"LineBreakTest.txt"};
    each_case(folder + "/auxiliary/LineBreakTest.txt", [&](const std::string& data, const std::string& comment) {
        // The file takes the tailoring of numbers in example 7 of UAX #14, and libunibreak the plain rule LB25.
        const auto has = [&](auto... classes) { return (comment.contains(classes) || ...); };
        const bool of_numbers =
            (has("(PR)", "(PO)") && has("(CL)", "(CP", "(OP")) || (has("(NU)") && has("(IS)", "(SY)"));
        // Nor does libunibreak keep a skin tone with an emoji that is yet to be given a meaning.
        lines.add(breaks_as_listed(data, &TextCell::may_start_line), data + comment,
                  of_numbers || (has("<reserved") && has("(EM)")));
    });
    const bool first = letters.report();
    return lines.report("are known to differ") && first;
}

struct Sample {
    const char* font;
    std::vector<std::string> texts;
};

// Each is one run of one script, as hb-shape takes it.
const Sample samples[] = {
    {"truetype/noto/NotoSans-Regular.ttf",
     {"office affluent fjord", "AVATAR To Wave.", "cafe\u0301 q\u0323\u0307 Vie\u0323\u0302t", "Съешь же ещё",
      "Ξεσκεπάζω τὴν ψυχοφθόρα", "1\u20442 İı"}},
    {"truetype/noto/NotoNaskhArabic-Regular.ttf",
     {"السلام عليكم", "بِسْمِ ٱللَّٰهِ ٱلرَّحْمَٰنِ", "لا إله، لأن", "می\u200Cخواهم", "ہے ٹوپی", "مـــرحبا"}},
    {"truetype/noto/NotoSansArabic-Regular.ttf", {"اللغة العربية", "كَتَبَ الطَّالِبُ", "پژوهش گچ"}},
    {"truetype/noto/NotoSansHebrew-Regular.ttf", {"שלום עולם", "בְּרֵאשִׁית בָּרָא אֱלֹהִים", "וֹ שּׁ"}},
    {"truetype/noto/NotoSansDevanagari-Regular.ttf",
     {"नमस्ते दुनिया", "हिन्दी", "क्षत्रिय श्री", "कर्म कीर्ति", "द्वार द्ध्र्य", "क्\u200Dष ज़िंदगी"}},
    {"truetype/noto/NotoSansBengali-Regular.ttf", {"বাংলা ভাষা", "কৌতূহল স্ত্রী"}},
    {"truetype/noto/NotoSansTamil-Regular.ttf", {"தமிழ் மொழி", "கௌரவம் ஸ்ரீ"}},
    {"truetype/noto/NotoSansThai-Regular.ttf", {"สวัสดีครับ", "น้ำผึ้ง ป่า ฎุ", "กตัญญู ที่นี่"}},
    {"truetype/noto/NotoSansKhmer-Regular.ttf", {"ភាសាខ្មែរ", "ស្រ្តី"}},
    {"opentype/noto/NotoSansCJK-Regular.ttc",
     {"日本語「漢字」", "こんにちは、か\u3099っこう", "カタカナー", "你好，世界。", "葛\U000E0100城", "안녕하세요 세계",
      "\u1112\u1161\u11AB\u1100\u119E"}},
    {"truetype/noto/NotoColorEmoji.ttf",
     {"😀🎉", "👩🏽\u200D🚀", "👨\u200D👩\u200D👧", "🇧🇷🇯🇵", "1\uFE0F\u20E3❤\uFE0F"}},
};

using Glyphs = std::vector<std::tuple<std::uint32_t, long, long>>;  // each with its place, in the font's units

// Without the spaces, and with the width as a last glyph.
Glyphs by_hb_shape(const std::string& font, const std::string& text) {
    const test::Outcome shaped =
        test::run({"hb-shape", font, "--text=" + text, "--output-format=json", "--no-glyph-names",
                   "--remove-default-ignorables", "--utf8-clusters", "--language=und"});
    const detail::Document all = detail::parse_json(bytes_of(shaped.out)).value();
    Glyphs glyphs;
    long pen = 0;
    for (const detail::Document& glyph : all.items) {
        const auto number = [&](const char* key) { return static_cast<long>(glyph.find(key)->bits); };
        if (text[number("cl")] != ' ') glyphs.emplace_back(number("g"), pen + number("dx"), number("dy"));
        pen += number("ax");
    }
    glyphs.emplace_back(0, pen, 0);
    return glyphs;
}

Glyphs by_rondo(const Catalog& assets, const std::string& text) {
    const detail::TextLayout layout = detail::contents_of(assets).lay_out(text, {.font = "font"});
    const float units = detail::contents_of(assets).fonts[0].outlines->units_per_em / 16;
    Glyphs glyphs;
    for (const detail::PlacedGlyph& glyph : layout.glyphs)
        glyphs.emplace_back(glyph.shape, std::lround(glyph.pos.x * units), std::lround(-glyph.pos.y * units));
    glyphs.emplace_back(0, std::lround(layout.lines[0].width * units), 0);
    return glyphs;
}

bool check_shaping(const std::string& folder) {
    Tally tally{"hb-shape"};
    for (const auto& [name, texts] : samples) {
        const std::string font = folder + '/' + name;
        const test::TempDir work;
        work.write("assets/font.ttf", test::content_of(font));
        for (const Error& error : cook::Cooker({work / "assets", work / "assets.pak"}).cook().errors) exit_with(error);
        const Catalog assets = open_assets(work / "assets.pak").value();
        for (const std::string& text : texts) {
            const Glyphs ours = by_rondo(assets, text);
            const Glyphs theirs = by_hb_shape(font, text);
            // HarfBuzz 12 turns `calt` off for Hangul, and a later hb-shape does not. It widens this font's space.
            tally.add(ours == theirs, fmt::format("{}: {}, not {}", text, ours, theirs), text == "안녕하세요 세계");
        }
    }
    return tally.report("is known to differ");
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) exit_with({"usage: text_conformance UNICODE_FOLDER FONTS_FOLDER"});
    const bool results[] = {check_directions(argv[1]), check_breaks(argv[1]), check_shaping(argv[2])};
    return std::ranges::contains(results, false) ? 1 : 0;
}
