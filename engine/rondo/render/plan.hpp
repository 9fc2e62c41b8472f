#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/frame/draw/drawing.hpp>

namespace rondo::render {

using detail::Material;
using detail::PixelRect;
using detail::Quad;
using detail::QuadBuffer;
using detail::Row;

/// Which of a plan's arrays a draw call counts its quads in.
enum class Source : std::uint8_t { recorded, arranged, indices };

/// One draw call. Its material's `picture` is the atlas or an index into `Plan::targets`.
struct Draw {
    Material material{};
    Source source = Source::recorded;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Clears a target and draws in it.
struct Pass {
    static constexpr int screen = -1;

    int target = screen;
    Vec2i size{};
    PixelRect view{};  ///< It starts as `clear` here, and as black elsewhere.
    Color clear{};
    bool mipmaps = false;  ///< Whether the target's mipmaps are made afterwards.
    std::uint32_t first_draw = 0;
    std::uint32_t draw_count = 0;

    [[nodiscard]] bool has_bars() const { return view != PixelRect{0, 0, size.x, size.y}; }
};

/// A square of tiles to write into the cell texture.
struct ChunkUpload {
    Vec2i corner;
    const std::uint32_t* cells;  ///< `chunk_side` rows of as many.
};

/// A frame, with every decision made: a back end only carries it out, in order.
struct Plan {
    std::span<const Quad> recorded;  ///< As the game drew them.
    std::span<const Quad> arranged;  ///< Those that effects add, and sorted copies for a device that takes no indices.
    std::span<const std::uint32_t> indices;  ///< Into `recorded`, of those that had to be sorted.
    std::span<const Row> rows;
    int cell_side = detail::chunk_side;  ///< Of the cell texture. It keeps its contents until this changes.
    std::vector<ChunkUpload> uploads;
    std::vector<Vec2i> targets;  ///< The sizes of the textures that passes draw in. Each is drawn before it is read.
    std::vector<Pass> passes;    ///< The last is the screen's.
    std::vector<Draw> draws;

    [[nodiscard]] std::span<const Draw> draws_of(const Pass& pass) const {
        return std::span(draws).subspan(pass.first_draw, pass.draw_count);
    }
};

/// The uniforms of shaders/common.glsl.
struct Uniforms {
    Vec2 to_clip;
    Vec2 texel;
    std::array<float, 8> values;
    std::uint32_t by_index;
};

/// How many levels a texture has with its mipmaps. Each texel is the mean of two by two in the level before, whose odd
/// last row and column are left out.
[[nodiscard]] inline int mipmap_levels(Vec2i size) {
    return std::bit_width(static_cast<unsigned>(std::min(size.x, size.y)));
}

/// Orders a back end's textures as the plan's targets, so that few need a new size when a target comes or goes.
template <class Texture>
void line_up(std::vector<Texture>& textures, std::span<const Vec2i> targets, auto size_of) {
    if (textures.size() < targets.size()) textures.resize(targets.size());
    for (auto next = textures.begin(); !targets.empty(); ++next, targets = targets.subspan(1)) {
        const auto spare = [&](Vec2i size) { return std::ranges::find(targets, size) == targets.end(); };
        auto best = std::ranges::find(next, textures.end(), targets.front(), size_of);
        if (best == textures.end()) best = std::ranges::find_if(next, textures.end(), spare, size_of);
        if (best != textures.end() && best != next) std::iter_swap(next, best);
    }
}

/// A rectangle of a frame, on a window that has changed size since the frame was begun.
[[nodiscard]] inline PixelRect rescaled(PixelRect rect, Vec2i from, Vec2i to) {
    const Vec2 scale = Vec2(to) / from;
    return PixelRect{0, 0, to.x, to.y}.cropped(Rect::between(rect.area().min() * scale, rect.area().max() * scale));
}

}  // namespace rondo::render
