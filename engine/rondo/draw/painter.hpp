#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include <rondo/assets/art/art.hpp>
#include <rondo/base/always_inline.hpp>
#include <rondo/base/containers/chunked_grid.hpp>
#include <rondo/frame/draw/camera.hpp>
#include <rondo/frame/draw/draw_list.hpp>
#include <rondo/text/text_arguments.hpp>

namespace rondo {

namespace detail {
class Lettering;
}

/// A picture that `Painter::render` made. It can be drawn during that frame only.
class RenderTarget {
public:
    /// In pixels.
    [[nodiscard]] Vec2i size() const { return size_; }

private:
    friend class Painter;
    RenderTarget(int index, Vec2i size) : index_(index), size_(size) {}

    int index_;
    Vec2i size_;
};

/// The drawing calls. Drawings go back to front by layer, and within a layer in the order of the calls.
class Painter {
    // The point that a snapping camera follows. It has a grid of its own, which lies still on the screen.
    struct Followed {
        Vec2 pos{};
        float reach = 0;          // how far its grid goes
        std::uint32_t space = 0;  // the row for what lies on that grid
    };
    // All that a scope puts back.
    struct Pen {
        std::uint64_t bits = 0;  // the space, order and flags that each quad starts from
        detail::SpaceRow space{};
        detail::Material material{};
        detail::Affine view_to_pixels{};
        Rect view{};
        detail::PixelRect bounds{};    // the scissor without any camera or clip
        detail::PixelRect viewport{};  // the scissor without any clip
        std::uint32_t group = 0;
        bool follows = false;  // whether positions are in the world of a camera that snaps
        Followed followed{};
    };

public:
    /// When it ends, puts back the camera, transform, clip, shader, layer and sampling that held before it.
    class [[nodiscard("keep it in a variable for as long as it should apply")]] Scope {
    public:
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { painter_.restore(before_); }

    private:
        friend Painter;
        Scope(Painter& painter, const Pen& before) : painter_(painter), before_(before) {}

        Painter& painter_;
        Pen before_;
    };

    /// Starts a scene above all that `list` holds, which ends the use of any earlier painter. `offset`, in view units,
    /// shifts the scene and its edges. It borrows `list` and `art`.
    Painter(DrawList& list, const Art& art, Vec2 offset = {});
    Painter(DrawList& list, const Art&& art, Vec2 offset = {}) = delete;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    /// A picture, centred on `pos`, a unit for each of its pixels. A few nanoseconds: options left alone cost nothing.
    RONDO_ALWAYS_INLINE void sprite(HashedName name, Vec2 pos, const SpriteOptions& options = {}) {
        const auto tint = std::bit_cast<std::uint32_t>(options.tint);
        std::uint32_t row = finder_(name.hash);
        if (row == detail::SpriteTable::placeholder) [[unlikely]] {
            row = find_sprite(name.hash, name.text);
        }
        Vec2 scale = flipped_scale(options);
        std::uint64_t bits = bits_for(options.layer, options.blend, options.sampling);
        if (options.y_sort) bits |= detail::Quad::y_sort;
        if (options.size) scale = scale * *options.size / (options.source ? options.source->size() : size_of(row));
        const bool whole = !options.source && options.origin == Vec2{0.5f, 0.5f};
        bits |= whole ? row : cut_sprite(row, options.origin, options.source);
        add(pos, scale, options.angle, tint, placed(bits, pos), options.blend);
    }
    /// What `render` made, as a sprite. It costs a draw call.
    void sprite(const RenderTarget& target, Vec2 pos, const SpriteOptions& options = {});
    /// A picture stretched over `area`, except for its border: a panel or a button.
    void nine_slice(HashedName name, Rect area, const NineSliceOptions& options);

    /// A grid of tiles from its top-left corner. `cells` is a vector, array, span or `ChunkedList` of integers or
    /// enums, row by row: 0 is empty, and 1 is the tileset's first tile. Its cost depends on what is in view, not on
    /// the size of the grid.
    template <class Cells>
    void tiles(HashedName tileset, Vec2 pos, const Cells& cells, int columns, const TileOptions& options = {}) {
        using Cell = std::remove_cvref_t<decltype(cells[0])>;
        static_assert((std::is_integral_v<Cell> || std::is_enum_v<Cell>) && sizeof(Cell) <= 4,
                      "tiles() takes one flat list of integers or enums, of at most 32 bits each");
        if constexpr (std::is_same_v<Cells, ChunkedList<Cell>>) {
            add_tiles(tileset, pos, {.chunked = &detail::chunk_table(&cells)}, sizeof(Cell), columns, options);
        } else {
            add_tiles(tileset, pos, {std::as_bytes(std::span(cells))}, sizeof(Cell), columns, options);
        }
    }
    /// Likewise, from a grid.
    template <class Cell>
    void tiles(HashedName tileset, Vec2 pos, const ChunkedGrid<Cell>& grid, const TileOptions& options = {}) {
        tiles(tileset, pos, grid.cells(), grid.size().x, options);
    }

    /// UTF-8 text, from its top-left corner: any string as it is, or a {fmt} format and its values. Options may follow:
    /// `c.text(pos, name, {.size = 32})`, `c.text(pos, "Wave {}", wave, {.size = 32})`.
    template <class A = TextOptions, class B = TextOptions, class C = TextOptions, class D = TextOptions,
              class E = TextOptions, class F = TextOptions, class G = TextOptions, class H = TextOptions, class... More>
    void text(Vec2 pos, detail::TextFor<A, B, C, D, E, F, G, H, More...> string, const A& a = detail::no_text_options,
              const B& b = detail::no_text_options, const C& c = detail::no_text_options,
              const D& d = detail::no_text_options, const E& e = detail::no_text_options,
              const F& f = detail::no_text_options, const G& g = detail::no_text_options,
              const H& h = detail::no_text_options, const More&... more) {
        add_text(pos, string.text, string.values(a, b, c, d, e, f, g, h, more...),
                 detail::options_among(a, b, c, d, e, f, g, h, more...));
    }
    /// Likewise, with the options first: `c.text(pos, {.size = 32}, "Wave {}", wave)`.
    template <class... Values>
    void text(Vec2 pos, const TextOptions& options, detail::TextFor<Values...> string, const Values&... values) {
        add_text(pos, string.text, string.values(values...), detail::options_among(options, values...));
    }
    void text(std::string_view, Vec2, const TextOptions& = {}) = delete;  ///< The position comes first.

    /// A rectangle with smooth edges.
    void rect(Rect area, const RectOptions& options = {});
    /// A circle with a smooth edge.
    void circle(Vec2 center, float radius, const ShapeOptions& options = {});
    /// A line with smooth edges.
    void line(Vec2 from, Vec2 to, const LineOptions& options = {});
    /// A polygon with smooth edges, convex or not, that does not cross itself.
    void polygon(std::span<const Vec2> points, const ShapeOptions& options = {});
    /// Triangles, of three vertices each.
    void mesh(std::span<const MeshVertex> vertices, const MeshOptions& options = {});
    /// Triangles, of three indices into `vertices` each.
    void mesh(std::span<const MeshVertex> vertices, std::span<const std::uint16_t> indices,
              const MeshOptions& options = {});
    /// Fills the view, beneath every layer of this scene. A translucent colour dims the scenes below.
    void background(Color color);

    /// From here on, positions are in the world that `camera` sees. Ends any transform and clip.
    void camera(const Camera& camera);
    /// From here on, positions are in view units, as at the start. Ends any transform and clip.
    void no_camera();
    /// As `no_camera`, and what follows lies above every layer of the world. It has layers of its own.
    void hud();

    /// The upright box around what the viewport shows, in the current positions: for leaving out what is not in view.
    [[nodiscard]] Rect visible() const { return pen_.space.to_pixels.inverse().around(pen_.viewport.area()); }

    /// Sets the layer of the drawings that name none. It starts at 0.
    void layer(int layer) { pen_.bits = with_layer(layer); }
    /// The layer of the drawings that name none.
    [[nodiscard]] int layer() const { return detail::Quad{.bits = pen_.bits}.layer(); }
    /// Sets the sampling of the drawings that name none. It starts as `linear`.
    void sampling(Sampling sampling) { pen_.bits = bits_for({}, BlendMode::alpha, sampling); }

    /// Changes nothing, and undoes what is changed during it.
    Scope scope() { return {*this, pen_}; }
    /// During the scope, positions are relative to `pos`, turned and scaled. Transforms nest, and cost no draw call.
    Scope transform(Vec2 pos, const TransformOptions& options = {});
    /// During the scope, nothing is drawn outside `area`, or outside the upright box around it if it is turned.
    Scope clip(Rect area);
    /// During the scope, every pixel goes through the shader in `assets/NAME.glsl`. Each change costs a draw call.
    Scope shader(HashedName name, const ShaderValues& values = {});

    /// Calls `draw()`, whose drawings go to a new picture, a pixel for each unit, and not to the screen.
    template <class Draw>
    [[nodiscard]] RenderTarget render(Vec2i pixels, Draw&& draw, Color clear = colors::clear) {
        const Scope outside = scope();
        const std::uint32_t group = begin_target(pixels);
        draw();
        return end_target({group, pixels, clear});
    }

    /// Redraws through a shader all that lies beneath `layer`, in this scene and below it. Without a layer that is the
    /// whole world, and after `hud()` the HUD too. It keeps to the viewport and the clip.
    void post(HashedName shader, const ShaderValues& values = {}, std::optional<int> layer = {});
    /// Makes bright things glow. It applies where `post` would.
    void bloom(const BloomOptions& options = {});
    /// Darkens the viewport to `ambient` beneath `layer`, or beneath every layer, except where lights shine.
    void lighting(Color ambient, std::optional<int> layer = {});
    /// A light that fades out at `radius`. It shows only with `lighting`, in the same scene and viewport.
    void light(Vec2 pos, float radius, const LightOptions& options = {});
    /// A solid polygon that casts shadows and is itself lit; with two points, a thin wall. It draws nothing.
    void shadow(std::span<const Vec2> points);
    /// A solid rectangle that casts shadows.
    void shadow(Rect area);

protected:
    /// Goes on above what other painters have added to the list since this one began.
    void rise() {
        Pen pen = pen_;
        pen.group = drawing_.add_group();
        restore(pen);
    }
    /// Opaque pixels, a unit for each, from the origin. Each is a `Color`'s bytes. They are uploaded when they change.
    void add_pixels(std::span<const std::uint32_t> pixels, int columns) {
        add_tiles({}, {}, {.flat = std::as_bytes(pixels), .colors = true}, 4, columns, {.size = {1, 1}});
    }
    /// Draws the glyphs of a text that has been laid out, and notes its words for tests. It leaves out icons.
    void add_lettering(const detail::Lettering& text);
    /// Whether this is during `render`.
    [[nodiscard]] bool offscreen() const { return drawing_.open.offscreen; }

private:
    [[nodiscard]] RONDO_ALWAYS_INLINE static Vec2 flipped_scale(const SpriteOptions& options) {
        return {options.flip_x ? -options.scale.x : options.scale.x,
                options.flip_y ? -options.scale.y : options.scale.y};
    }
    [[nodiscard]] RONDO_ALWAYS_INLINE std::uint64_t with_layer(int layer) const {
        using detail::Quad;
        constexpr std::uint64_t mask = std::uint64_t{Quad::hud - 1} << Quad::order_shift;
        const int held = layer < -max_layer ? -max_layer : layer > max_layer ? max_layer : layer;
        return (pen_.bits & ~mask) | (static_cast<std::uint64_t>(held + Quad::layer_zero) << Quad::order_shift);
    }
    [[nodiscard]] RONDO_ALWAYS_INLINE std::uint64_t bits_for(const std::optional<int>& layer, BlendMode blend,
                                                             const std::optional<Sampling>& sampling = {}) const {
        using detail::Quad;
        std::uint64_t bits = layer ? with_layer(*layer) : pen_.bits;
        if (sampling) bits = *sampling == Sampling::nearest ? bits | Quad::nearest : bits & ~Quad::nearest;
        return blend == BlendMode::additive ? bits | Quad::additive : bits;
    }
    // The bits, in the space of a drawing at `pos`.
    [[nodiscard]] RONDO_ALWAYS_INLINE std::uint64_t placed(std::uint64_t bits, Vec2 pos) {
        using detail::Quad;
        if (!pen_.follows || !is_followed(pos.x, pos.y)) return bits;
        return (bits & ~Quad::space_mask) | std::uint64_t{pen_.followed.space} << Quad::space_shift;
    }
    RONDO_ALWAYS_INLINE void add(Vec2 pos, Vec2 scale, float angle, auto color, std::uint64_t bits, BlendMode blend) {
        if (blend == BlendMode::multiply) multiply(true);
        drawing_.add(pos, scale, angle, color, bits);
        if (blend == BlendMode::multiply) multiply(false);
    }

    // These take values, so that the inlined caller never has to build its options in memory.
    std::uint32_t find_sprite(std::uint64_t hash, std::string_view name);
    std::uint64_t cut_sprite(std::uint32_t row, Vec2 origin, std::optional<Rect> source);
    [[nodiscard]] Vec2 size_of(std::uint32_t row) const;
    void multiply(bool on);
    bool is_followed(float x, float y);

    void follow(const Camera& camera, const detail::Affine& from_center);
    void add_lettering(const detail::Lettering& text, std::size_t first_byte);
    void add_text(Vec2 pos, std::string_view format, fmt::format_args values, const TextOptions& options);
    void box(Vec2 center, Vec2 size, const detail::ShapeRow& row, Color color, std::uint64_t bits, BlendMode blend);
    void triangle(const detail::Cut& cut, std::span<const MeshVertex, 3> corners, Color tint, std::uint64_t bits,
                  BlendMode blend);
    struct TileCells {
        ByteView flat{};
        const detail::ChunkTable* chunked = nullptr;
        bool colors = false;  // whether each cell is a colour, and not a tile
    };
    void add_tiles(HashedName tileset, Vec2 pos, TileCells cells, std::size_t cell_size, int columns,
                   const TileOptions& options);
    void add_effect(const detail::Material& material, std::optional<int> layer);
    std::uint32_t begin_target(Vec2i pixels);
    RenderTarget end_target(const detail::Offscreen& offscreen);
    void set_space(const detail::SpaceRow& space);
    void set_scissor(detail::PixelRect scissor);
    void restore(const Pen& pen);

    detail::Drawing& drawing_;
    const detail::ArtContents& art_;
    detail::SpriteTable::Finder finder_;
    Pen pen_;
};

}  // namespace rondo
