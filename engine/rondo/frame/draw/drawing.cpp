#include <algorithm>

#include <rondo/base/error.hpp>
#include <rondo/frame/draw/drawing.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t max_fade_atlases = 16;
constexpr int min_fade_atlas_side = 1024;

// The first pixel whose centre is at or past `edge`, held between two others. NaN gives `low`.
int pixel_at(float edge, int low, int high) {
    const float pixel = std::ceil(edge - 0.5f);
    if (pixel >= static_cast<float>(high)) return high;
    return pixel > static_cast<float>(low) ? static_cast<int>(pixel) : low;
}

}  // namespace

PixelRect PixelRect::cropped(Rect area) const {
    const int left = pixel_at(area.x, x, x + w);
    const int top = pixel_at(area.y, y, y + h);
    return {left, top, pixel_at(area.max().x, left, x + w) - left, pixel_at(area.max().y, top, y + h) - top};
}

std::uint32_t Drawing::append_row(const Row& row) {
    RONDO_ASSERT(rows.size() < Quad::max_rows,
                 "a frame holds at most {} shapes, mesh corners, transforms and sprites with an origin or a source; "
                 "skip those out of view",
                 Quad::max_rows);
    rows.push_back(row);
    return static_cast<std::uint32_t>(rows.size() - 1);
}

std::uint32_t Drawing::add_group() {
    groups.emplace_back();
    return static_cast<std::uint32_t>(groups.size() - 1);
}

void Drawing::use(std::uint32_t group, const Material& material) {
    if (!runs.empty()) {
        groups[runs.back().group] = open;
        if (runs.back().first == quads.size()) runs.pop_back();
    }
    open = groups[group];
    if (runs.empty() || runs.back().group != group || runs.back().material != material) {
        runs.push_back({quads.size(), group, material});
    }
}

std::optional<FadePatch> Drawing::add_fade_patch(Vec2i size, int after) {
    for (auto& [target, next, bottom] : fade_atlases) {
        const Vec2i room = offscreens[target].size;
        const Vec2i corner = next.x + size.x <= room.x ? next : Vec2i{0, bottom};
        if (target <= after || corner.x + size.x > room.x || corner.y + size.y > room.y) continue;
        next = {corner.x + size.x, corner.y};
        bottom = std::max(bottom, corner.y + size.y);
        return FadePatch{target, {corner.x, corner.y, size.x, size.y}};
    }
    if (fade_atlases.size() == max_fade_atlases) return {};
    // Its size does not follow what it holds, since a new size waits for the GPU.
    const auto side = [](int screen, int patch) {
        const auto rounded_up = static_cast<int>(std::bit_ceil(static_cast<unsigned>(patch)));
        return std::max(patch <= screen ? screen : rounded_up, min_fade_atlas_side);
    };
    const auto target = static_cast<int>(offscreens.size());
    offscreens.push_back({add_group(), {side(pixels.x, size.x), side(pixels.y, size.y)}, colors::clear});
    // Its quads lie scattered among the scene's. Marked as unsorted, they are gathered into one draw call.
    groups.back() = {.watched = Quad::y_sort, .offscreen = true};
    fade_atlases.push_back({target, {size.x, 0}, size.y});
    return FadePatch{target, {0, 0, size.x, size.y}};
}

Note Drawing::note(std::string_view text) {
    const auto first = static_cast<std::uint32_t>(words.size());
    words += text;
    return {.quad = quads.size(), .first = first, .length = static_cast<std::uint32_t>(text.size())};
}

}  // namespace rondo::detail
