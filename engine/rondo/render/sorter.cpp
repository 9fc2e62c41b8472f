#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include <rondo/render/sorter.hpp>

namespace rondo::render {
namespace {

using detail::Quad;

constexpr int digit_bits = 11;
constexpr std::uint32_t digit_mask = (1U << digit_bits) - 1;

template <class T>
T* room_for(std::vector<T>& items, std::uint32_t count) {
    if (items.size() < count) items.resize(std::bit_ceil(count));
    return items.data();
}

// As `prefetch`, but only as far as the second cache, which has more room, and can wait for more at once.
void prefetch_far([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#if defined(__GNUC__)
    __builtin_prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(address) + ahead), 0, 2);
#endif
}

void count_to_starts(std::span<std::uint32_t> histogram) {
    std::uint32_t start = 0;
    for (std::uint32_t& bin : histogram) start += std::exchange(bin, start);
}

}  // namespace

struct Sorter::Input {
    const detail::Drawing& drawing;
    std::span<const std::uint32_t> runs;
    std::uint32_t count;
    const Quad* quads = drawing.quads.all().data();
    const detail::Row* rows = drawing.rows.data();

    [[nodiscard]] float shared_y(const Quad& quad) const {
        return rows[quad.space()][offsetof(detail::SpaceRow, sort_y) / sizeof(float)];
    }
    [[nodiscard]] float y_of(const Quad& quad) const {
        return std::isnan(shared_y(quad)) ? quad.pos.y : shared_y(quad);
    }
    // Bits that order as the floats do. A quad that is not y-sorted gets 0, and so lies behind those that are.
    [[nodiscard]] std::uint32_t y_key(const Quad& quad) const {
        const auto bits = std::bit_cast<std::uint32_t>(y_of(quad) + 0.0f);
        const std::uint32_t key = bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 1U << 31);
        return (quad.bits & Quad::y_sort) != 0 ? key : 0;
    }
    [[nodiscard]] std::uint64_t key(std::uint32_t index) const {
        return (quads[index].bits & Quad::order_mask) | y_key(quads[index]);
    }

    void each(auto visit) const {
        for (const std::uint32_t run : runs) {
            for (std::uint32_t i = drawing.runs[run].first, end = drawing.end_of(run); i < end; ++i) {
                prefetch_far(quads + i, 8192);
                detail::prefetch(quads + i, 512);
                visit(i, quads[i]);
            }
        }
    }
};

void Sorter::sort(const detail::Drawing& drawing, std::span<const std::uint32_t> runs, bool by_y,
                  std::span<std::uint32_t> out) {
    const Input input{drawing, runs, static_cast<std::uint32_t>(out.size())};
    if (!by_y) {
        sort_by_order(input, out.data());
    } else if (!sort_by_cell(input, out.data())) {
        forget_orders();
        sort_by_every_bit(input, out.data());
    }
    forget_orders();
}

void Sorter::start_orders() {
    std::ranges::sort(orders_);
    std::uint32_t start = 0;
    for (const std::uint16_t order : orders_) start += std::exchange(per_order_[order], start);
}

void Sorter::forget_orders() {
    for (const std::uint16_t order : orders_) per_order_[order] = 0;
    orders_.clear();
}

void Sorter::sort_by_order(const Input& input, std::uint32_t* out) {
    input.each([&](std::uint32_t, const Quad& quad) { count_order(quad.order()); });
    start_orders();
    input.each([&](std::uint32_t i, const Quad& quad) { out[per_order_[quad.order()]++] = i; });
}

// Four million cells, back to front, so that few quads share one. An order with y-sorted quads has a band of them: one
// for its other quads, and then even steps of y. `per_order_` holds twice each order's first cell, plus 1 for a band.
struct Sorter::Cells {
    static constexpr std::uint32_t count = 1U << 2 * digit_bits;

    float top;   // the y at which a band begins
    float rate;  // cells for each unit of y
    float last;  // of a band, counted from its first

    float first = 1;  // a variable, which GCC compares with in one instruction

    // Never less for a greater y, whatever the others are.
    [[nodiscard]] std::uint32_t in_band(float y) const {
        const float place = (y - top) * rate;
        const float past_first = place > first ? place : first;
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(past_first < last ? past_first : last));
    }
};

// A sample is enough, since the cells decide only how long the sort takes.
Sorter::Cells Sorter::plan_cells(const Input& input) {
    float least = std::numeric_limits<float>::max();
    float most = -least;
    std::uint32_t bands = 0;
    const std::uint32_t stride = input.count / 256 | 1;
    std::uint32_t skip = 0;
    for (const std::uint32_t run : input.runs) {
        const std::uint32_t end = input.drawing.end_of(run);
        std::uint32_t i = input.drawing.runs[run].first + skip;
        for (; i < end; i += stride) {
            const Quad& quad = input.quads[i];
            std::uint32_t& entry = per_order_[quad.order()];
            if (entry == 0) orders_.push_back(quad.order());
            entry |= 2;
            if ((quad.bits & Quad::y_sort) == 0) continue;
            bands += ~entry & 1;
            entry |= 1;
            least = std::min(least, input.y_of(quad));
            most = std::max(most, input.y_of(quad));
        }
        skip = i - end;
    }

    // Before each order, and after the last, is a cell for those that the sample missed. None has cell 0.
    const auto width = static_cast<std::uint32_t>(Cells::count - 2 * orders_.size() - 2) / std::max(bands, 1U);
    std::ranges::sort(orders_);
    std::uint32_t next = 2;
    for (const std::uint16_t order : orders_) {
        const std::uint32_t banded = per_order_[order] & 1;
        per_order_[order] = 2 * next + banded;
        next += banded * width + 2;
    }
    const float margin = (most - least) / 16;
    return {least - margin, static_cast<float>(width) / (18 * margin), static_cast<float>(width)};
}

// The entry of an order that is not among the first `sampled` of `orders_`.
std::uint32_t Sorter::cells_between(std::uint16_t order, std::size_t sampled) {
    const auto known = std::span(orders_).first(sampled);
    const auto above = std::ranges::lower_bound(known, order);
    const std::uint32_t cell = above != known.end() ? per_order_[*above] / 2 - 1 : Cells::count - 1;
    orders_.push_back(order);
    return per_order_[order] = 2 * cell;
}

// Two passes over 32-bit items put the cells in order, and an insertion sort the few quads that share one. False if
// too many do.
bool Sorter::sort_by_cell(const Input& input, std::uint32_t* out) {
    constexpr int index_bits = 32 - digit_bits;
    if (input.drawing.quads.size() > 1U << index_bits) return false;
    const Cells plan = plan_cells(input);
    const std::size_t sampled = orders_.size();
    const std::uint32_t* const per_order = per_order_.data();
    std::uint32_t* const cells = room_for(cells_, input.count);
    std::uint32_t* const halfway = room_for(halfway_, input.count);

    Histogram low{};
    Histogram high{};

    // Most quads are y-sorted, each by its own y, in the space of the one before.
    constexpr std::uint64_t telling = Quad::space_mask | Quad::y_sort;
    std::uint64_t usual = ~telling;
    std::uint32_t* next_cell = cells;
    input.each([&](std::uint32_t, const Quad& quad) {
        std::uint32_t cell = per_order[quad.order()];
        if ((quad.bits & telling) == usual && (cell & 1) != 0) [[likely]] {
            cell = cell / 2 + plan.in_band(quad.pos.y);
        } else {
            if (cell == 0) cell = cells_between(quad.order(), sampled);
            const bool banded = (cell & 1) != 0 && (quad.bits & Quad::y_sort) != 0;
            if (banded && std::isnan(input.shared_y(quad))) usual = quad.bits & telling;
            cell = cell / 2 + (banded ? plan.in_band(input.y_of(quad)) : 0);
        }
        detail::prefetch(next_cell, 1024);
        *next_cell++ = cell;
        ++low[cell & digit_mask];
        ++high[cell >> digit_bits];
    });
    count_to_starts(low);
    count_to_starts(high);

    // An array that is fetched in order does not miss at random in the pass that fills it. And stores miss one at a
    // time, unless each is asked for first.
    for (std::uint32_t i = 0; i < input.count; i += 16) prefetch_far(halfway + i);
    next_cell = cells;
    for (const std::uint32_t run : input.runs) {
        for (std::uint32_t i = input.drawing.runs[run].first, end = input.drawing.end_of(run); i < end; ++i) {
            const std::uint32_t cell = *next_cell++;
            std::uint32_t* const to = halfway + low[cell & digit_mask]++;
            detail::prefetch(to);
            prefetch_far(out + (next_cell - cells));
            *to = cell >> digit_bits << index_bits | i;
        }
    }

    // Each of `high` now holds the next place, and beneath it the low digit of the quad before.
    for (std::uint32_t& bin : high) bin <<= digit_bits;
    std::uint32_t* const ties = cells;  // the places of those that may have the cell of the one before
    std::uint32_t tie_count = 0;
    const std::uint32_t* item = halfway;
    for (std::uint32_t digit = 0; digit <= digit_mask; ++digit) {
        for (const std::uint32_t* const end = halfway + low[digit]; item != end; ++item) {
            std::uint32_t& bin = high[*item >> index_bits];
            const std::uint32_t index = *item & ((1U << index_bits) - 1);
            const std::uint32_t before = std::exchange(bin, (bin | digit_mask) + 1 + digit);
            detail::prefetch(out + (before >> digit_bits));
            out[before >> digit_bits] = index;
            if ((before & digit_mask) == digit) [[unlikely]] {
                ties[tie_count++] = before >> digit_bits;
            }
        }
    }

    std::uint32_t moves_left = 4 * input.count;
    for (std::uint32_t tie = 0; tie < tie_count; ++tie) {
        const std::uint32_t soon = ties[std::min(tie + 8, tie_count - 1)];
        detail::prefetch(input.quads + out[soon]);
        detail::prefetch(input.quads + out[soon - (soon > 0 ? 1 : 0)]);
        std::uint32_t place = ties[tie];
        const std::uint32_t index = out[place];
        for (const std::uint64_t key = input.key(index); place > 0 && input.key(out[place - 1]) > key; --place) {
            if (moves_left-- == 0) return false;
            out[place] = out[place - 1];
        }
        out[place] = index;
    }
    return true;
}

void Sorter::sort_by_every_bit(const Input& input, std::uint32_t* out) {
    // An item holds, from the top: the order (16 bits), the y's upper digits (10 and 11), and the quad's index (24).
    // There is no room for the y's lowest digit, which is kept in `out` until the first pass has used it.
    constexpr int high_shift = 35;
    constexpr int middle_shift = 24;
    static_assert(detail::QuadBuffer::max_size <= 1U << middle_shift);
    const std::uint32_t count = input.count;
    std::uint64_t* const items = room_for(items_, count);
    std::uint64_t* const spare = room_for(spare_, count);
    Histogram low{};
    Histogram middle{};
    Histogram high{};

    std::uint32_t next = 0;
    input.each([&](std::uint32_t i, const Quad& quad) {
        const std::uint32_t y = input.y_key(quad);
        detail::prefetch(spare + next);
        detail::prefetch(items + next, 1024);
        items[next] = (quad.bits & Quad::order_mask) | std::uint64_t{y >> digit_bits} << middle_shift | i;
        out[next++] = y & digit_mask;
        ++low[y & digit_mask];
        ++middle[(y >> digit_bits) & digit_mask];
        ++high[y >> 2 * digit_bits];
        count_order(quad.order());
    });
    for (Histogram* histogram : {&low, &middle, &high}) count_to_starts(*histogram);
    start_orders();

    std::uint32_t* const per_order = per_order_.data();
    for (std::uint32_t i = 0; i < count; ++i) spare[low[out[i]]++] = items[i];
    for (std::uint32_t i = 0; i < count; ++i) items[middle[(spare[i] >> middle_shift) & digit_mask]++] = spare[i];
    for (std::uint32_t i = 0; i < count; ++i) spare[high[(items[i] >> high_shift) & digit_mask]++] = items[i];
    for (std::uint32_t i = 0; i < count; ++i)
        out[per_order[spare[i] >> Quad::order_shift]++] = spare[i] & ((1U << middle_shift) - 1);
}

}  // namespace rondo::render
