// Each operation once, on the records that `index` names.
inline unsigned mix_records(std::array<float, 4>* records, const std::uint32_t* index) {
    unsigned negative = 0;
    for (int i = 0; i < most_lanes; i += width) {
        const auto [x, y, z, w] = gather(records, index + i);
        const auto twice = [](Floats value) { return value * 2.0f; };
        scatter(records, index + i,
                {x * y + z, square_root(absolute(y)) / w, lesser(x, greater(z, splat(0.5f))), x < y ? twice(w) : -z});
        negative |= bits_of((x < 0.0f) & !(y < 0.0f)) << i;
    }
    return negative;
}
