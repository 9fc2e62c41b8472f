#include <rondo/base/error.hpp>
#include <rondo/frame/drawing.hpp>

namespace rondo::detail {
namespace {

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

Note Drawing::note(std::string_view text) {
    const auto first = static_cast<std::uint32_t>(words.size());
    words += text;
    return {.quad = quads.size(), .first = first, .length = static_cast<std::uint32_t>(text.size())};
}

}  // namespace rondo::detail
