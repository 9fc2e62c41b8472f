#include <rondo/physics/rigid/step/pair_tester.hpp>

// Tiles, the segments of a chain, the pieces of one body and walls laid edge to edge have corners and sides that are no
// part of the surface that they make together. One rule finds them all: a place on a piece is hidden, along a normal,
// if another piece holds that place and reaches further that way.
namespace rondo::detail {

bool PairTester::is_covered(const Moment& moment, Vec2 point, Vec2 normal) {
    const PieceTag& own = moment.b.tag;
    const float slack = 2 * tolerance_at(moment.origin);
    const Vec2 place = moment.origin + point;
    const Box around{place - Vec2{slack, slack}, place + Vec2{slack, slack}};
    const bool inert = own.is(PieceTag::inert);
    near_.clear();
    tree_.search(around, moment.a.tag.mask, inert ? PieceTag::inert : PieceTag::compound, near_);
    if (inert) add_tiles_along(bodies_, around, {}, moment.a.tag.mask, near_);
    for (const std::uint32_t piece : near_) {
        if (piece == moment.b.piece) continue;
        if (!is_tile(piece) &&
            (!bodies_.boxes[piece].overlaps(around) || (!inert && bodies_.tags[piece].head != own.head)))
            continue;
        const Side other = side(piece);
        if (!other.tag.meets(moment.a.tag) || other.tag.is(PieceTag::sensor) ||
            (other.tag.is(PieceTag::one_way) && !own.is(PieceTag::one_way)))
            continue;
        const Convex outline = other.at(moment.time, moment.origin);
        const float beyond = dot(furthest(outline, normal) - point, normal) + outline.radius;
        if (beyond > slack / 4 && closest(point, outline).gap <= slack) return true;
    }
    return false;
}

// A face is hidden only if it is so a little to either side too, or the floor would be at the foot of a wall.
bool PairTester::is_buried(const Moment& moment, const Patch& patch, std::uint32_t face) {
    constexpr float aside = 2;
    const Convex& b = moment.of_b;
    const Vec2 normal = b.normals[face];
    const Vec2 along = normal.perpendicular();
    const float length = dot(b.points[(face + 1) % b.count] - b.points[face], along);
    const float start = dot(patch.point - b.points[face], along);
    const float low = clamped(start - aside, 0, length);
    const float high = clamped(start + patch.span + aside, 0, length);
    if (low > 0 && high < length) return false;
    const auto is_hidden = [&](float place) {
        return is_covered(moment, b.points[face] + along * place + normal * b.radius, normal);
    };
    return is_hidden((low + high) / 2) && is_hidden(low) && is_hidden(high);
}

std::optional<Patch> PairTester::without_seam(const Moment& moment, const Patch& patch) {
    const Convex& a = moment.of_a;
    const Convex& b = moment.of_b;
    unsigned tried = 0;
    for (std::uint32_t face = 0; face < b.count; ++face) {
        if (dot(b.normals[face], patch.normal) < 0.999999f) continue;
        if (!is_buried(moment, patch, face)) return patch;
        tried |= 1U << face;
    }
    if (tried == 0 && !is_covered(moment, furthest(b, patch.normal) + patch.normal * b.radius, patch.normal))
        return patch;

    // The best face that shows takes its place, or a corner that came down on a seam would fall through it.
    const Vec2 towards = moment.a.pose(moment.time, moment.origin).of(moment.a.centroid) -
                         moment.b.pose(moment.time, moment.origin).of(moment.b.centroid);
    const float deepest = patch.gap() > 0 ? -1 : patch.gap() - 2 * moment.a.motion.thickness - 1;
    for (;;) {
        std::optional<std::uint32_t> best;
        float best_gap = -Patch::no_point;
        for (std::uint32_t face = 0; face < b.count; ++face) {
            if ((tried >> face & 1) != 0 || dot(b.normals[face], towards) <= 0) continue;
            if (const float gap = gap_over_face(a, b, face); gap > best_gap) best = face, best_gap = gap;
        }
        const std::optional<Patch> other = best ? clip_to_face(a, b, *best) : std::nullopt;
        if (!other || other->gap() < deepest) return {};
        if (!is_buried(moment, *other, *best)) return other;
        tried |= 1U << *best;
    }
}

}  // namespace rondo::detail
