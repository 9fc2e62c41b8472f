#include <algorithm>

#include <rondo/replay/projector.hpp>
#include <rondo/replay/thumbnail.hpp>

namespace rondo {
namespace detail {

Vec2i Thumbnail::size_for(Vec2 view) {
    const auto side = [longest = std::max({view.x, view.y, 1.0f})](float length) {
        return static_cast<int>(clamped(std::round(length / longest * longest_side), 1, longest_side));
    };
    return {side(view.x), side(view.y)};
}

Thumbnail Thumbnail::shrunk(std::span<const Color> picture, Vec2i size) {
    Bytes pixels;
    pixels.reserve(std::size_t{3} * size.x * size.y);
    for (int y = 0; y < size.y * samples; y += samples) {
        for (int x = 0; x < size.x * samples; x += samples) {
            std::array<int, 3> sums{};
            for (int sample = 0; sample < samples * samples; ++sample) {
                const Color color = picture[(y + sample / samples) * size.x * samples + x + sample % samples];
                sums = {sums[0] + color.r, sums[1] + color.g, sums[2] + color.b};
            }
            for (const int sum : sums) pixels.push_back(static_cast<std::byte>(sum / (samples * samples)));
        }
    }
    return {size, Blob(std::move(pixels))};
}

bool Thumbnail::well_formed() const {
    return std::min(size.x, size.y) >= 0 && std::max(size.x, size.y) <= longest_side &&
           (size.x == 0) == (size.y == 0) && pixels.size() == std::size_t{3} * size.x * size.y;
}

}  // namespace detail

bool Canvas::thumbnail(std::string_view slot, Rect area, Color tint) {
    const detail::Projector::Still* still =
        context_.screen != nullptr ? context_.screen->projector.still_of(slot) : nullptr;
    if (still == nullptr || area.empty()) return false;
    const Vec2 size = still->size;
    const RenderTarget picture = render(still->size, [&] { add_pixels(still->pixels, still->size.x); });
    sprite(picture, area.center(),
           {.scale = std::min(area.w / size.x, area.h / size.y), .tint = tint, .sampling = Sampling::linear});
    return true;
}

}  // namespace rondo
