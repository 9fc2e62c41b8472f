#include <algorithm>
#include <utility>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/base/error.hpp>
#include <rondo/text/font.hpp>
#include <rondo/text/font_strokes.hpp>

namespace rondo::detail {
namespace {

// At size 16 the pen is 1.5 pixels wide, and the outer edges of capitals and small letters fall between pixels.
constexpr float texels_per_em = 64;
constexpr float texels_per_unit = 38.0f / 13;
constexpr float pen_radius = 3;
constexpr float dot_radius = 3.9f;
constexpr float side_bearing = 2.2f;  // units from a stem's centre to the edge of its glyph

// A straight piece of a glyph, in texels from where it meets the baseline on the left.
struct Stroke {
    Vec2 from;
    Vec2 to;
    float radius;

    [[nodiscard]] Rect bounds() const {
        const Vec2 low{std::min(from.x, to.x), std::min(from.y, to.y)};
        return Rect::between(low, from + to - low).grown(radius + glyph_reach);
    }
};

struct Letter {
    char32_t code = 0;
    float advance = 0;
    std::vector<Stroke> strokes{};
    Cut cut{};
    Vec2 pen{};  // on the page
};

// Parsed by hand, since not every standard library reads floats without a locale.
float take_number(std::string_view& path) {
    while (path.starts_with(' ')) path.remove_prefix(1);
    const bool negative = path.starts_with('-');
    path.remove_prefix(negative ? 1 : 0);
    float value = 0;
    float divisor = 0;
    for (; !path.empty() && path[0] != ' '; path.remove_prefix(1)) {
        divisor = path[0] == '.' ? 1 : divisor * 10;
        if (path[0] != '.') value = value * 10 + static_cast<float>(path[0] - '0');
    }
    return (negative ? -value : value) / std::max(divisor, 1.0f);
}

void trace(std::string_view path, Vec2 shift, std::vector<Stroke>& strokes) {
    const auto take_point = [&] {
        const Vec2 units = Vec2{take_number(path), take_number(path)} + shift;
        return Vec2{units.x * texels_per_unit, -units.y * texels_per_unit - pen_radius};
    };
    Vec2 pen;
    const auto line = [&](Vec2 to) { strokes.push_back({std::exchange(pen, to), to, pen_radius}); };
    const auto curve = [&](Vec2 b, Vec2 c, Vec2 d) {
        constexpr int pieces = 12;
        const Vec2 a = pen;
        for (int i = 1; i <= pieces; ++i) {
            const float t = static_cast<float>(i) / pieces;
            const Vec2 middle = mix(b, c, t);
            line(mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
        }
    };
    while (!path.empty()) {
        const char command = path[0];
        path.remove_prefix(1);
        if (command == ' ') continue;
        const Vec2 point = take_point();
        if (command == 'M') {
            pen = point;
        } else if (command == 'L') {
            line(point);
        } else if (command == 'D') {
            strokes.push_back({point, point, dot_radius});
        } else if (command == 'C') {
            const Vec2 control = take_point();
            curve(point, control, take_point());
        } else {
            constexpr float fullness = 0.58f;  // a little squarer than an ellipse, at 0.55
            const Vec2 corner = command == 'h' ? Vec2{point.x, pen.y} : Vec2{pen.x, point.y};
            curve(mix(pen, corner, fullness), mix(point, corner, fullness), point);
        }
    }
}

Letter traced(const StrokedGlyph& glyph) {
    const float width = glyph.right - glyph.left + 2 * side_bearing;
    Letter letter{.code = glyph.code, .advance = width * texels_per_unit / texels_per_em};
    trace(glyph.path, {side_bearing - glyph.left, 0}, letter.strokes);
    return letter;
}

// Gives each letter its place on the page, in shelves.
void place(std::vector<Letter>& letters) {
    for (Letter& letter : letters) {
        if (letter.strokes.empty()) continue;
        Vec2 low = letter.strokes[0].from;
        Vec2 high = low;
        for (const Stroke& stroke : letter.strokes) {
            const Rect box = stroke.bounds().grown(-1);
            low = {std::min(low.x, std::floor(box.x)), std::min(low.y, std::floor(box.y))};
            high = {std::max(high.x, std::ceil(box.max().x)), std::max(high.y, std::ceil(box.max().y))};
        }
        letter.cut = {.texels = Rect::between({}, high - low), .origin = -low / (high - low)};
        letter.pen = -low;
    }
    compact_sort(letters, {}, [](const Letter& letter) { return -letter.cut.texels.h; });
    Vec2 corner;
    float next_shelf = 0;
    for (Letter& letter : letters) {
        Rect& texels = letter.cut.texels;
        if (corner.x + texels.w > glyph_page_side) corner = {0, next_shelf};
        texels = texels.moved(corner);
        letter.pen += corner;
        corner.x += texels.w;
        next_shelf = std::max(next_shelf, texels.max().y);
    }
    RONDO_ASSERT(next_shelf <= glyph_page_side, "the built-in font has outgrown its page; remove some glyphs");
}

std::vector<Letter> make_letters() {
    std::vector<Letter> letters;
    const auto glyphs = stroked_glyphs();
    for (const StrokedGlyph& glyph : glyphs) letters.push_back(traced(glyph));
    for (char16_t last_mark = 0; const StrokedAccent& accent : stroked_accents()) {
        if (std::exchange(last_mark, accent.mark) != accent.mark)
            trace(accent.path, {}, letters.emplace_back(accent.mark).strokes);
        for (std::size_t i = 0; i < accent.bases.size() && accent.joins; ++i) {
            const StrokedGlyph& base = *std::ranges::find(glyphs, char32_t{accent.bases[i]}, &StrokedGlyph::code);
            Letter& letter = letters.emplace_back(traced(base));
            letter.code = accent.letters[i];
            trace(accent.path, {side_bearing + (base.right - base.left) / 2, 0}, letter.strokes);
        }
    }
    place(letters);
    compact_sort(letters, {}, &Letter::code);
    return letters;
}

const std::vector<Letter>& built_in_letters() {
    static const std::vector<Letter> letters = make_letters();
    return letters;
}

}  // namespace

Font built_in_font(std::vector<Cut>& cuts) {
    Font font{.ascent = 15.0f / 16, .line_height = 1.25f, .texels_per_em = texels_per_em};
    for (const Letter& letter : built_in_letters()) {
        font.glyphs.push_back({letter.code, letter.advance});
        if (letter.strokes.empty()) continue;
        font.glyphs.back().row = static_cast<std::uint32_t>(cuts.size());
        cuts.push_back(letter.cut);
    }
    // An accent that does not touch its letter is a glyph of its own, so these take no room on the page.
    std::vector<Glyph> all = font.glyphs;
    for (const StrokedAccent& accent : stroked_accents()) {
        for (std::size_t i = 0; i < accent.bases.size() && !accent.joins; ++i) {
            const Glyph& base = *font.find(under_accent(accent.bases[i], accent.mark));
            all.push_back({accent.letters[i], base.advance, base.row, static_cast<char16_t>(base.code), accent.mark});
        }
    }
    compact_sort(all, {}, &Glyph::code);
    font.glyphs = std::move(all);
    return font;
}

Bytes built_in_glyph_page() {
    Bytes page(std::size_t{glyph_page_side} * glyph_page_side * 4);
    for (const Letter& letter : built_in_letters()) {
        for (const Stroke& stroke : letter.strokes) {
            const Rect box = stroke.bounds().moved(letter.pen).cropped(letter.cut.texels);
            const Vec2 along = stroke.to - stroke.from;
            const Vec2 per_length = along / std::max(along.length_squared(), 1e-6f);
            const Vec2 start = letter.pen + stroke.from - Vec2{0.5f, 0.5f};
            for (int y = static_cast<int>(box.y); y < static_cast<int>(box.max().y); ++y) {
                for (int x = static_cast<int>(box.x); x < static_cast<int>(box.max().x); ++x) {
                    const Vec2 p = Vec2(Vec2i{x, y}) - start;
                    const float inside = stroke.radius - (p - along * clamped(dot(p, per_length), 0, 1)).length();
                    const std::byte fine{to_channel(127.5f + inside * (127.5f / glyph_fine_reach))};
                    const std::byte wide{to_channel(127.5f + inside * (127.5f / glyph_reach))};
                    std::byte* texel = &page[(static_cast<std::size_t>(y) * glyph_page_side + x) * 4];
                    texel[0] = texel[1] = texel[2] = std::max(fine, texel[0]);
                    texel[3] = std::max(wide, texel[3]);
                }
            }
        }
    }
    return page;
}

}  // namespace rondo::detail
