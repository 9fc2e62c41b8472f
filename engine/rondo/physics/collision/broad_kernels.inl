// The inner loop of BroadPhase, for grids whose members lie close together.

// Adds the pairs of each member from `begin` on with those after it in its cell and the next, and with the three cells
// below. It stops before `end` when its batch is full, and gives the member to go on from.
inline std::uint32_t pair_crowded_members(const ProxyColumns& all, std::uint32_t begin, std::uint32_t end,
                                          const std::uint32_t* starts, std::uint32_t stride,
                                          std::vector<PairKey>& pairs) {
    constexpr std::uint32_t batch = 512;
    alignas(64) static constexpr std::uint32_t lane_numbers[most_lanes]{0, 1, 2,  3,  4,  5,  6,  7,
                                                                        8, 9, 10, 11, 12, 13, 14, 15};
    std::uint32_t firsts[batch + most_lanes];
    std::uint32_t seconds[batch + most_lanes];
    PairKey keys[batch + most_lanes];
    std::uint32_t count = 0;
    const float* const xs = all.x.data();
    const float* const ys = all.y.data();
    const float* const reaches = all.reach.data();
    const float* const widths = all.extent_x.data();
    const float* const heights = all.extent_y.data();
    const std::uint32_t* const filters = all.filter.data();
    const std::uint32_t* const indices = all.index.data();
    const std::uint32_t* const buckets = all.bucket.data();
    const std::size_t from = pairs.size();

    std::uint32_t own = begin;
    for (bool full = false; !full;) {
        const auto accepts = static_cast<std::int32_t>(std::rotl(filters[own], 16));
        const Ints index = Ints{} + static_cast<std::int32_t>(indices[own]);
        const std::uint32_t bucket = buckets[own];
        const std::uint32_t runs[2][2]{{own + 1, starts[bucket + 2]},
                                       {starts[bucket + stride - 1], starts[bucket + stride + 2]}};
#pragma GCC unroll 2
        for (const auto& run : runs) {
            std::uint32_t other = run[0];
            do {
                const Floats x = load(xs + other) - xs[own];
                const Floats y = load(ys + other) - ys[own];
                const Floats reach = load(reaches + other) + reaches[own];
                const Floats clear = greater(absolute(x) - (load(widths + other) + widths[own]),
                                             absolute(y) - (load(heights + other) + heights[own]));
                const Ints met = load(filters + other) & accepts;
                const Mask near = greater(clear, x * x + y * y - reach * reach) <= 0.0f;
                const Mask in_run = load(lane_numbers) < static_cast<std::int32_t>(run[1] - other);
                const Mask hit = near & in_run & ((met & 0xffff) != 0) & ((met >> 16) != 0);
                const Ints others = load(indices + other);
                const unsigned bits = bits_of(hit);
                store_chosen(firsts + count, others < index ? others : index, bits);
                count += store_chosen(seconds + count, others < index ? index : others, bits);
                other += width;
                if (count >= batch) [[unlikely]] {
                    for (std::uint32_t i = 0; i < count; ++i) keys[i] = PairKey{firsts[i]} << 32 | seconds[i];
                    pairs.insert(pairs.end(), keys, keys + count);
                    count = 0;
                }
            } while (other < run[1]);
        }
        full = ++own == end || pairs.size() - from > 64 * batch;
    }
    for (std::uint32_t i = 0; i < count; ++i) pairs.push_back(PairKey{firsts[i]} << 32 | seconds[i]);
    return own;
}
