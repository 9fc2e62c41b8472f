// The inner loop of PairFinder.

// Sets a bit for each pair whose proxies `overlap`, in a word for each `most_lanes` of them.
inline void test_pairs(const Proxy* proxies, const PairKey* pairs, std::size_t words, std::uint16_t* results) {
    static_assert(sizeof(Proxy) == 24 && offsetof(Proxy, reach) == 8, "a proxy is read as two overlapping fours");
    const auto* const tails = reinterpret_cast<const Proxy*>(reinterpret_cast<const char*>(proxies) + 8);
    for (std::size_t word = 0; word < words; ++word, pairs += most_lanes) {
        unsigned bits = 0;
        for (int i = 0; i < most_lanes; i += width) {
            std::uint32_t firsts[width];
            std::uint32_t seconds[width];
#pragma GCC unroll 16
            for (int lane = 0; lane < width; ++lane) {
                firsts[lane] = first_of(pairs[i + lane]);
                seconds[lane] = second_of(pairs[i + lane]);
            }
            const Quads a = gather(proxies, firsts);
            const Quads b = gather(proxies, seconds);
            const Floats x = a.x - b.x;
            const Floats y = a.y - b.y;
            const Quads of_a = gather(tails, firsts);
            const Quads of_b = gather(tails, seconds);
            const Floats reach = of_a.x + of_b.x;
            const Floats clear = greater(absolute(x) - (of_a.z + of_b.z), absolute(y) - (of_a.w + of_b.w));
            const Mask near = greater(clear, x * x + y * y - reach * reach) <= 0.0f;
            const Mask accepted = (as_ints(of_a.y) & (as_ints(of_b.y) >> 16) & 0xffff) != 0;
            const Mask accepts = (as_ints(of_b.y) & (as_ints(of_a.y) >> 16) & 0xffff) != 0;
            bits |= bits_of(near & accepted & accepts) << i;
        }
        results[word] = static_cast<std::uint16_t>(bits);
    }
}
