#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/frame/draw/drawing.hpp>

namespace rondo::render {

/// Puts quads in order of layer, then of y where they ask for it, then of drawing. Linear time, exact and stable.
class Sorter {
public:
    /// The indices of the `count` quads of `runs`, back to front. Valid until the next call.
    std::span<const std::uint32_t> sort(const detail::Drawing& drawing, std::span<const std::uint32_t> runs,
                                        std::uint32_t count, bool by_y);

private:
    using Histogram = std::array<std::uint32_t, 2048>;

    void count_order(std::uint16_t order) {
        if (per_order_[order]++ == 0) [[unlikely]] {
            orders_.push_back(order);
        }
    }
    void start_orders();
    void sort_by_order(const detail::Drawing& drawing, std::span<const std::uint32_t> runs);
    void sort_by_order_and_y(const detail::Drawing& drawing, std::span<const std::uint32_t> runs, std::uint32_t count);

    std::vector<std::uint32_t> per_order_ = std::vector<std::uint32_t>(1U << 16);  // all zero between calls
    std::vector<std::uint16_t> orders_;                                            // those that are not zero
    std::vector<std::uint64_t> items_;
    std::vector<std::uint64_t> spare_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace rondo::render
