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
    /// Fills `out` with the indices of the quads of `runs`, back to front. It must have room for just those.
    void sort(const detail::Drawing& drawing, std::span<const std::uint32_t> runs, bool by_y,
              std::span<std::uint32_t> out);

private:
    using Histogram = std::array<std::uint32_t, 2048>;
    struct Input;
    struct Cells;

    void count_order(std::uint16_t order) {
        if (per_order_[order]++ == 0) [[unlikely]] {
            orders_.push_back(order);
        }
    }
    void start_orders();
    void forget_orders();
    void sort_by_order(const Input& input, std::uint32_t* out);
    [[nodiscard]] Cells plan_cells(const Input& input);
    [[nodiscard]] std::uint32_t cells_between(std::uint16_t order, std::size_t sampled);
    [[nodiscard]] bool sort_by_cell(const Input& input, std::uint32_t* out);
    void sort_by_every_bit(const Input& input, std::uint32_t* out);

    std::vector<std::uint32_t> per_order_ = std::vector<std::uint32_t>(1U << 16);  // all zero between calls
    std::vector<std::uint16_t> orders_;                                            // those that are not zero
    std::vector<std::uint64_t> items_;
    std::vector<std::uint64_t> spare_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> halfway_;
};

}  // namespace rondo::render
