// The inner loop of Grains::report.

// Writes the contacts of those among `count` pairs from `begin` that touch or pushed, marks their olds in `stayed`, and
// says how many they are. It reads up to three times `most_lanes` pairs more, and writes up to `report_batch` + 1.
inline std::uint32_t describe_grain_pairs(const Grains& all, std::uint32_t begin, std::uint32_t count,
                                          std::uint8_t* stayed, BodyContact* contacts) {
    const GrainShape* const grains = all.shapes.data();
    const BodyId* const ids = all.ids.data();
    const GrainPair* const pairs = all.pairs.data() + begin;
    const std::uint32_t* const olds = all.olds.data() + begin;
    static_assert(sizeof(BodyContact) == 64 && offsetof(BodyContact, normal) == 28 && offsetof(BodyContact, time) == 48,
                  "a contact is written four floats at a time");
    static constexpr std::uint32_t in_order[most_lanes]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const auto field_at = [&](std::size_t bytes) {
        return reinterpret_cast<BodyContact*>(reinterpret_cast<char*>(contacts) + bytes);
    };
    const Floats zero{};
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < count; i += width) {
        const Quads pair = gather(pairs + i, in_order);
        std::uint32_t a[width];
        std::uint32_t b[width];
        store(a, as_ints(pair.z));
        store(b, as_ints(pair.w));
        const Quads first = gather(grains, a);
        const Quads second = gather(grains, b);
        const Floats x = first.x - second.x;
        const Floats y = first.y - second.y;
        const Floats length = square_root(x * x + y * y);
        const Floats nx = length > 1e-12f ? x / length : splat(-1);
        const Floats ny = length > 1e-12f ? y / length : zero;
        const Floats depth = first.z + second.z - length;
        const Floats inset = first.z - depth * 0.5f;
        const Mask listed = load(in_order) < static_cast<std::int32_t>(count - i);
        const Mask touches = depth >= -contact_skin;
        const unsigned wanted = bits_of(listed & (touches | (pair.x > 0.0f)));

        // Whether a pair is wanted is a coin toss, so each is written, and the others to a spare place.
        std::uint32_t places[width];
        float normals[width];
        store(normals, nx);
        for (int lane = 0; lane < width; ++lane) {
            const std::uint32_t later = pairs[i + lane + 2 * most_lanes].b;
            prefetch(grains + later);
            prefetch(ids + later);
            const std::uint32_t is_wanted = wanted >> lane & 1;
            BodyContact& contact = contacts[kept];
            prefetch(&contact, 24 * sizeof contact);
            const std::uint32_t old = olds[i + lane];
            stayed[old] = static_cast<std::uint8_t>(is_wanted);
            contact.phase = old != 0 ? ContactPhase::stay : ContactPhase::begin;
            contact.a = ids[a[lane]];
            contact.b = ids[b[lane]];
            contact.normal.x = normals[lane];
            places[lane] = (kept & (0 - is_wanted)) | (report_batch & (is_wanted - 1));
            kept += is_wanted;
        }
        scatter(field_at(offsetof(BodyContact, normal) + sizeof(float)), places,
                {ny, first.x - nx * inset, first.y - ny * inset, greater(depth, zero)});
        scatter(field_at(offsetof(BodyContact, time)), places, {splat(1), pair.x, pair.x, pair.y});
    }
    return kept;
}
