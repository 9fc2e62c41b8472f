#include <algorithm>
#include <utility>

#include <rondo/render/sorter.hpp>

namespace rondo::render {
namespace {

using detail::Drawing;
using detail::Quad;

// An item holds, from the top: the order (16 bits), the y's upper digits (10 and 11), and the quad's index (24). There
// is no room for the y's lowest digit, which is kept apart until the first pass has used it.
constexpr int order_shift = 48;
constexpr int high_shift = 35;
constexpr int middle_shift = 24;
constexpr std::uint32_t digit_mask = 2047;
static_assert(detail::QuadBuffer::max_size <= 1U << middle_shift);

// Bits that order as the floats do. A quad that is not y-sorted gets 0, and so lies behind those that are.
std::uint32_t y_key(const Drawing& drawing, const Quad& quad) {
    const float shared = std::bit_cast<detail::SpaceRow>(drawing.rows[quad.space()]).sort_y;
    const auto bits = std::bit_cast<std::uint32_t>((std::isnan(shared) ? quad.pos.y : shared) + 0.0f);
    const std::uint32_t key = bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 1U << 31);
    return (quad.bits & Quad::y_sort) != 0 ? key : 0;
}

void for_each_quad(const Drawing& drawing, std::span<const std::uint32_t> runs, auto visit) {
    const Quad* quads = drawing.quads.all().data();
    for (const std::uint32_t run : runs) {
        for (std::uint32_t i = drawing.runs[run].first, end = drawing.end_of(run); i < end; ++i) {
            detail::prefetch(quads + i, 2048);
            visit(i, quads[i]);
        }
    }
}

template <class T>
T* room_for(std::vector<T>& items, std::uint32_t count) {
    if (items.size() < count) items.resize(std::bit_ceil(count));
    return items.data();
}

}  // namespace

std::span<const std::uint32_t> Sorter::sort(const Drawing& drawing, std::span<const std::uint32_t> runs,
                                            std::uint32_t count, bool by_y) {
    room_for(indices_, count);
    if (by_y) {
        sort_by_order_and_y(drawing, runs, count);
    } else {
        sort_by_order(drawing, runs);
    }
    for (const std::uint16_t order : orders_) per_order_[order] = 0;
    orders_.clear();
    return std::span(indices_).first(count);
}

void Sorter::start_orders() {
    std::ranges::sort(orders_);
    std::uint32_t start = 0;
    for (const std::uint16_t order : orders_) start += std::exchange(per_order_[order], start);
}

void Sorter::sort_by_order(const Drawing& drawing, std::span<const std::uint32_t> runs) {
    for_each_quad(drawing, runs, [&](std::uint32_t, const Quad& quad) { count_order(quad.order()); });
    start_orders();
    for_each_quad(drawing, runs, [&](std::uint32_t i, const Quad& quad) { indices_[per_order_[quad.order()]++] = i; });
}

void Sorter::sort_by_order_and_y(const Drawing& drawing, std::span<const std::uint32_t> runs, std::uint32_t count) {
    std::uint64_t* const items = room_for(items_, count);
    std::uint64_t* const spare = room_for(spare_, count);
    std::uint32_t* const indices = indices_.data();  // first holds the lowest digits
    Histogram low{};
    Histogram middle{};
    Histogram high{};

    std::uint32_t next = 0;
    for_each_quad(drawing, runs, [&](std::uint32_t i, const Quad& quad) {
        const std::uint32_t y = y_key(drawing, quad);
        // Fetched in order now, the spare array does not miss at random in the next pass.
        detail::prefetch(spare + next);
        detail::prefetch(items + next, 1024);
        items[next] = (quad.bits & Quad::order_mask) | std::uint64_t{y >> 11} << middle_shift | i;
        indices[next++] = y & digit_mask;
        ++low[y & digit_mask];
        ++middle[(y >> 11) & digit_mask];
        ++high[y >> 22];
        count_order(quad.order());
    });
    for (Histogram* histogram : {&low, &middle, &high}) {
        std::uint32_t start = 0;
        for (std::uint32_t& bin : *histogram) start += std::exchange(bin, start);
    }
    start_orders();

    std::uint32_t* const per_order = per_order_.data();
    for (std::uint32_t i = 0; i < count; ++i) spare[low[indices[i]]++] = items[i];
    for (std::uint32_t i = 0; i < count; ++i) items[middle[(spare[i] >> middle_shift) & digit_mask]++] = spare[i];
    for (std::uint32_t i = 0; i < count; ++i) spare[high[(items[i] >> high_shift) & digit_mask]++] = items[i];
    for (std::uint32_t i = 0; i < count; ++i) {
        indices[per_order[spare[i] >> order_shift]++] = spare[i] & ((1U << middle_shift) - 1);
    }
}

}  // namespace rondo::render
