#include "cook/packer.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace rondo::cook {
namespace {

// A page, known by the outline of what has been stacked on it from the top.
class Skyline {
public:
    explicit Skyline(Vec2i size) : size_(size), steps_{{0, 0}, {size.x, 0}} {}

    // The highest place with room, and the leftmost of those.
    std::optional<Vec2i> place(Vec2i size) {
        if (size.x >= refused_.x && size.y >= refused_.y) return {};
        std::optional<Vec2i> best;
        for (std::size_t i = 0; steps_[i].x + size.x <= size_.x; ++i) {
            int y = 0;
            for (std::size_t j = i; steps_[j].x < steps_[i].x + size.x; ++j) y = std::max(y, steps_[j].y);
            if (y + size.y <= size_.y && (!best || y < best->y)) best = Vec2i{steps_[i].x, y};
        }
        if (best) {
            raise(best->x, best->x + size.x, best->y + size.y);
        } else {
            refused_ = size;
        }
        return best;
    }

private:
    void raise(int left, int right, int y) {
        const auto first = std::ranges::lower_bound(steps_, left, {}, &Vec2i::x);
        const auto last = std::ranges::upper_bound(steps_, right, {}, &Vec2i::x);
        const int beyond = (last - 1)->y;
        steps_.insert(steps_.erase(first, last), {{left, y}, {right, beyond}});
        const auto level = [this](Vec2i a, Vec2i b) { return a.y == b.y && b.x < size_.x; };
        steps_.erase(std::ranges::unique(steps_, level).begin(), steps_.end());
    }

    Vec2i size_;
    std::vector<Vec2i> steps_;  // where each level begins, and last the right edge
    Vec2i refused_ = size_ + Vec2i{1, 1};
};

}  // namespace

Packing pack(std::span<const Vec2i> sizes, Vec2i page, int margin) {
    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return Vec2i{-sizes[i].y, -sizes[i].x}; });

    // Both margins go right and below, where the last ones hang over the page's edge.
    const Vec2i gap{2 * margin, 2 * margin};
    Packing packing{.places = std::vector<Packing::Place>(sizes.size())};
    std::vector<Skyline> skylines;
    for (const std::size_t i : order) {
        for (std::size_t number = 0;; ++number) {
            if (number == skylines.size()) {
                skylines.emplace_back(page + gap);
                packing.pages.emplace_back();
            }
            const std::optional<Vec2i> corner = skylines[number].place(sizes[i] + gap);
            if (!corner) continue;
            packing.places[i] = {static_cast<int>(number), *corner};
            const Vec2i end = *corner + sizes[i] + Vec2i{margin, margin};
            Vec2i& used = packing.pages[number];
            used = {std::clamp(end.x, used.x, page.x), std::clamp(end.y, used.y, page.y)};
            break;
        }
    }
    return packing;
}

detail::SpriteRecord record_of(Packing::Place place, Vec2i size) {
    const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
    return {narrow(place.page), narrow(place.corner.x), narrow(place.corner.y), narrow(size.x), narrow(size.y)};
}

}  // namespace rondo::cook
