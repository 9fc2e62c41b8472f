#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/frame/draw/drawn_widget.hpp>
#include <rondo/frame/draw/quad_buffer.hpp>
#include <rondo/frame/draw/sprite_table.hpp>
#include <rondo/frame/draw/view.hpp>

namespace rondo::detail {

class OutlineFont;

/// A rectangle of whole pixels.
struct PixelRect {
    int x = 0;
    int y = 0;
    int w = 0;
    int h = 0;

    /// Those of its pixels whose centres are in `area`.
    [[nodiscard]] PixelRect cropped(Rect area) const;
    [[nodiscard]] bool empty() const { return w <= 0 || h <= 0; }
    [[nodiscard]] Rect area() const { return Rect::between(Vec2i{x, y}, Vec2i{x + w, y + h}); }

    friend bool operator==(PixelRect, PixelRect) = default;
};

/// A fragment shader. The art's own are numbered from `first_custom`.
enum class Program : std::uint16_t { plain, light, bloom, copy, first_custom };

/// What is done to all that lies beneath a quad, in place of drawing the quad.
enum class Effect : std::uint8_t {
    none,
    shader,  ///< It is drawn again through the material's program.
    bloom,   ///< The values are the threshold, the intensity and the radius in pixels.
    lights,  ///< The values are the ambient red, green and blue.
};

/// All that quads must have in common to share a draw call.
struct Material {
    static constexpr int atlas = -1;

    PixelRect scissor{};
    bool multiply = false;
    Effect effect = Effect::none;
    Program program = Program::plain;
    int picture = atlas;  ///< Or an index into `Drawing::offscreens`.
    std::array<float, 8> values{};

    friend bool operator==(const Material&, const Material&) = default;
};

/// Quads that were drawn one after another into one group, with one material. It ends where the next begins.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t group = 0;
    Material material{};
};

/// Quads that are sorted among themselves: one scene's, or one offscreen picture's.
struct Group {
    std::uint64_t last = 0;  ///< The bits of the last quad that had another order than the one before it.
    /// The bits in which a change would tell something new. Once a sort is certain, few would.
    std::uint64_t watched = Quad::order_mask | Quad::y_sort;
    bool offscreen = false;

    /// Whether its quads did not come in order.
    [[nodiscard]] bool unsorted() const { return (watched & Quad::order_mask) == 0; }
    /// Whether any of them is y-sorted.
    [[nodiscard]] bool by_y() const { return watched == 0; }
    /// Takes note of the next quad. This spares most frames a sort, and even a scan, at the cost of a sure branch.
    void see(std::uint64_t bits) {
        if (((bits ^ last) & watched) == 0) [[likely]] {
            return;
        }
        if ((bits & Quad::order_mask) < (last & Quad::order_mask)) watched &= Quad::y_sort;
        if ((bits & Quad::y_sort) != 0) watched = 0;
        last = bits;
    }
};

/// A picture that is drawn before the scenes are.
struct Offscreen {
    std::uint32_t group = 0;
    Vec2i size{};
    Color clear{};
    bool minified = false;  ///< Whether it is drawn so small that it needs mipmaps.
};

/// An offscreen picture that many drawings share, in shelves: each is put together there, and then faded as one.
struct FadeAtlas {
    int target = 0;  ///< An index into `Drawing::offscreens`.
    Vec2i next{};    ///< Where the open shelf has room.
    int bottom = 0;  ///< Of that shelf.
};

/// One drawing's part of a `FadeAtlas`.
struct FadePatch {
    int target = 0;
    PixelRect area{};
};

/// The part of a frame that a light or a shadow belongs to: one camera's view of one scene.
struct Lit {
    std::uint32_t group = 0;
    PixelRect viewport{};

    friend bool operator==(Lit, Lit) = default;
};

/// A point light.
struct Light {
    Lit where{};
    Affine to_pixels{};  ///< From coordinates in which it stands at the origin, and reaches as far as 1.
    Color color{};
    float bulb = 0;  ///< Its own radius, in those coordinates.
    bool shadows = true;
};

/// An edge that stops the light that comes from its right, in pixels. A clockwise shape is thus lit, and shades the
/// rest.
struct ShadowEdge {
    Lit where{};
    Vec2 from{};
    Vec2 to{};
};

/// What a quad cannot tell a test: the words of a text, or the name of a missing sprite.
struct Note {
    std::uint32_t quad = 0;
    std::uint32_t first = 0;  ///< In `Drawing::words`.
    std::uint32_t length = 0;
    std::uint64_t hash = 0;  ///< Of a sprite's name.
    Quad text{};             ///< A text's position, colour and bits; its size is in `angle`.
};

/// A font whose glyphs the renderer draws when they are first shown.
struct ShownFont {
    std::uint64_t identity = 0;
    std::shared_ptr<const OutlineFont> font{};  ///< Null unless this frame has used it.
    std::vector<std::uint32_t> rows{};          ///< For each glyph, its row in this frame, or 0.
};

/// One of those glyphs that a frame shows, once or more.
struct GlyphUse {
    std::uint32_t font = 0;  ///< An index into `Drawing::fonts`.
    std::uint32_t glyph = 0;
    std::uint32_t row = 0;
};

/// The contents of a `DrawList`: written by `Painter`, read by the renderer.
struct Drawing {
    QuadBuffer quads;
    Group open;  ///< The group of the last run, whose entry in `groups` is stale. Here it is cheap to reach.
    std::vector<Row> rows;
    std::vector<Run> runs;
    std::vector<Group> groups;
    std::vector<Offscreen> offscreens;  ///< In the order in which they were finished.
    std::vector<FadeAtlas> fade_atlases;
    std::vector<Light> lights;
    std::vector<ShadowEdge> shadow_edges;
    std::vector<std::uint32_t> chunks;  ///< The `ChunkRow` of each chunk of tiles.
    std::vector<std::uint32_t> cells;   ///< `chunk_cells` for each of those. Never shrunk, so there may be more.
    std::vector<ShownFont> fonts;       ///< Kept from frame to frame, for their memory.
    std::vector<GlyphUse> glyphs;

    Vec2i pixels;
    ViewFit fit;
    Color background = colors::black;

    std::shared_ptr<const SpriteTable> sprites;
    std::vector<Note> texts;
    std::vector<Note> missing;
    std::optional<std::vector<DrawnWidget>> widgets;  ///< Only a test's list takes note of them.
    std::string words;
    std::vector<std::uint32_t> scratch;  ///< For whichever call needs room to work.

    /// Adds a quad to the last run.
    void add(Vec2 pos, Vec2 scale, float angle, std::uint32_t color, std::uint64_t bits) {
        // Four words, since it is the number of stores that limits how many cache misses can overlap.
        const std::uint64_t parts[] = {std::bit_cast<std::uint64_t>(pos), std::bit_cast<std::uint64_t>(scale),
                                       std::bit_cast<std::uint32_t>(angle) | std::uint64_t{color} << 32, bits};
        auto* out = reinterpret_cast<std::byte*>(&quads.add());
        prefetch(out, 2048);
        std::memcpy(out, &parts[0], 8);
        std::memcpy(out + 8, &parts[1], 8);
        std::memcpy(out + 16, &parts[2], 8);
        std::memcpy(out + 24, &parts[3], 8);
        open.see(bits);
    }
    void add(Vec2 pos, Vec2 scale, float angle, Color color, std::uint64_t bits) {
        add(pos, scale, angle, std::bit_cast<std::uint32_t>(color), bits);
    }
    /// Adds a row to the frame's table, and gives its number.
    template <class T>
    std::uint32_t add_row(const T& row) {
        return append_row(std::bit_cast<Row>(row));
    }
    std::uint32_t append_row(const Row& row);
    /// Starts a group, and gives its number.
    std::uint32_t add_group();
    /// Has the quads that follow go to `group`, with `material`.
    void use(std::uint32_t group, const Material& material);
    /// Room in an offscreen picture that is drawn later than the one at `after`. Nothing if the frame has used it all.
    [[nodiscard]] std::optional<FadePatch> add_fade_patch(Vec2i size, int after = -1);
    /// A note on the next quad, with a copy of `text`.
    [[nodiscard]] Note note(std::string_view text);

    [[nodiscard]] SpaceRow space(std::uint32_t row) const { return std::bit_cast<SpaceRow>(rows[row]); }
    [[nodiscard]] const Group& group(std::uint32_t index) const {
        return index == runs.back().group ? open : groups[index];
    }
    /// One past the last quad of a run.
    [[nodiscard]] std::uint32_t end_of(std::size_t run) const {
        return run + 1 < runs.size() ? runs[run + 1].first : quads.size();
    }
    /// The pixels that are not bars.
    [[nodiscard]] PixelRect view_pixels() const {
        return PixelRect{0, 0, pixels.x, pixels.y}.cropped(fit.to_pixels(fit.view));
    }
};

}  // namespace rondo::detail
