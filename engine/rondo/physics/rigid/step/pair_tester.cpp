#include <rondo/physics/collision/tile_shapes.hpp>
#include <rondo/physics/rigid/step/pair_tester.hpp>

namespace rondo::detail {
namespace {

// How far the surfaces of two bodies may close.
float closing_of(const Motion& a, const Motion& b) { return (a.travel - b.travel).length() + (a.swing + b.swing); }

// A one-way piece is there only for what is on its top. A loaded body sinks a little, and must not fall through for
// that.
bool lets_through(const PieceTag& a, const PieceTag& b, const Patch& patch, float thickness) {
    if (!a.is(PieceTag::one_way) && !b.is(PieceTag::one_way)) return false;
    const float up = b.is(PieceTag::one_way) ? -patch.normal.y : patch.normal.y;
    return up < 0.5f || patch.gap() < -greater(1, thickness / 4);
}

}  // namespace

PieceTag tag_of_tile(const BodySet& bodies, std::uint32_t tile) {
    const TileGrid& grid = *bodies.grids[grid_of(tile)];
    const bool one_way = grid.at(grid.cell_of(cell_of(tile))) == TileShape::one_way;
    constexpr unsigned traits =
        PieceTag::present | PieceTag::fixed | PieceTag::inert | PieceTag::plain | PieceTag::compound;
    return {tile - cell_of(tile), static_cast<std::uint16_t>(traits | (one_way ? PieceTag::one_way : 0)), grid.layer,
            0xffff};
}

Pose PairTester::Side::pose(float time, Vec2 origin) const {
    const bool turns = time != 0 && motion.angle != 0;
    return {motion.center - origin + motion.travel * time,
            turns ? turned(motion.turn, turn_of(motion.angle * time)) : motion.turn};
}

PairTester::Side PairTester::side(std::uint32_t piece) const {
    if (is_tile(piece)) {
        const TileGrid& grid = *bodies_.grids[grid_of(piece)];
        const Shape shape = tile_shape(grid, grid.cell_of(cell_of(piece)));
        return {convex_of(shape, shape.pos),
                {-shape.cut.x / 6, shape.cut.y / 6},
                {.center = shape.pos, .pad = least_pad, .thickness = shape.half.y},
                tag_of_tile(bodies_, piece),
                piece};
    }
    const PieceTag& tag = bodies_.tags[piece];
    const RigidMember& member = bodies_.members[tag.head];
    const RigidBody& body = *member.body;
    if (body.shape.empty()) return {convex_of(body.size * 0.5f, body.radius), {}, bodies_.motions[piece], tag, piece};
    const ShapePiece& part = body.shape.pieces()[piece - tag.head];
    Side own{part.convex, part.centroid - member.center, bodies_.motions[tag.head], tag, piece};
    for (std::uint32_t i = 0; i < own.convex.count; ++i) own.convex.points[i] -= member.center;
    own.motion.thickness = part.thickness;
    return own;
}

// Conservative advancement, until they overlap by about `depth`.
std::optional<float> PairTester::time_of_impact(const Side& a, const Side& b, float depth) {
    constexpr int most_advances = 48;
    const Vec2 origin = a.motion.center;
    float time = 0;
    for (int i = 0; i < most_advances; ++i) {
        const Closest near = closest(a.at(time, origin), b.at(time, origin));
        if (near.gap <= contact_skin - depth * 0.75f) break;
        const float rate = dot(b.motion.travel - a.motion.travel, near.normal) + (a.motion.swing + b.motion.swing);
        if (!(near.gap + depth < rate * (1 - time))) return {};
        time += (near.gap + depth) / rate;
    }
    return time;
}

std::optional<Patch> PairTester::manifold(const Side& a, const Side& b, float time, float margin) {
    const Vec2 origin = a.motion.center;
    const Convex of_a = a.at(time, origin);
    const Convex of_b = b.at(time, origin);
    std::optional<Patch> patch = collide(of_a, of_b, margin);
    constexpr unsigned has_seams = PieceTag::inert | PieceTag::compound;
    if (patch && b.tag.is(has_seams)) patch = without_seam({a, b, of_a, of_b, time, origin}, *patch);
    if (patch && a.tag.is(has_seams)) {
        patch = without_seam({b, a, of_b, of_a, time, origin}, patch->flipped());
        if (patch) patch = patch->flipped();
    }
    return patch && patch->gap() <= margin ? patch : std::nullopt;
}

// A slow pair has the manifold of where it is. A fast one has that of where it will strike, if it will, with the gaps
// that bring the solver there: so nothing tunnels, and nothing glances off what it only passes.
std::optional<Patch> PairTester::meet(const Side& a, const Side& b) {
    const float thinner =
        b.tag.is(PieceTag::inert) ? a.motion.thickness : lesser(a.motion.thickness, b.motion.thickness);
    const float pad = a.motion.pad + b.motion.pad;
    const float closing = closing_of(a.motion, b.motion);
    const bool fast = closing > thinner;
    std::optional<Patch> patch = manifold(a, b, 0, fast ? pad : pad + closing);
    if (!patch && fast) {
        // Overlap that is less than a resting body's is no impact, so neither is the seam of a floor.
        const std::optional<float> time = time_of_impact(a, b, lesser(thinner / 4, 1));
        if (time) patch = manifold(a, b, *time, closing);
        if (!patch) return {};
        patch->time = greater(*time, 1e-6f);
        const float arm_a = cross(patch->point - a.pose(*time, a.motion.center).pos, patch->normal);
        const float arm_b = cross(patch->point - b.pose(*time, a.motion.center).pos, patch->normal);
        const float parting = dot(a.motion.travel - b.motion.travel, patch->normal);
        for (int k = 0; k < 2; ++k) {
            const float along = k == 0 ? 0 : patch->span;
            const float rate = parting + a.motion.angle * (arm_a - along) - b.motion.angle * (arm_b - along);
            patch->gaps[k] -= rate * *time;
        }
    }
    if (!patch || lets_through(a.tag, b.tag, *patch, thinner)) return {};
    if (patch->time > 0) patch->gaps = {greater(patch->gaps[0], 0), greater(patch->gaps[1], 0)};
    patch->point += a.motion.center;
    return patch;
}

// The box round a long, slanted piece holds many bodies that are nowhere near it. This tells them at little cost.
bool PairTester::stays_clear(std::uint32_t piece, std::uint32_t other) const {
    const std::uint32_t head = bodies_.tags[piece].head;
    const RigidMember& own = bodies_.members[head];
    const RigidMember& small = bodies_.members[bodies_.tags[other].head];
    if (own.body->shape.empty() || !small.body->shape.empty()) return false;
    const Convex& convex = own.body->shape.pieces()[piece - head].convex;
    const Motion& a = bodies_.motions[head];
    const Motion& b = bodies_.motions[other];
    const Vec2 place = own.center + turned(b.center - a.center, {a.turn.x, -a.turn.y});
    const float reach = small.reach + small.body->radius + convex.radius + a.pad + b.pad + closing_of(a, b) +
                        16 * tolerance_at({own.reach, own.center.length()});
    for (std::uint32_t face = 0; face < convex.count; ++face) {
        if (dot(place - convex.points[face], convex.normals[face]) > reach) return true;
    }
    return false;
}

std::optional<Patch> PairTester::meet(std::uint32_t a, std::uint32_t b) {
    if (!is_tile(b) && (stays_clear(a, b) || stays_clear(b, a))) return {};
    // The faces of `b` are preferred, and should be those of the ground.
    if (!bodies_.tags[a].is(PieceTag::inert)) return meet(side(a), side(b));
    const std::optional<Patch> patch = meet(side(b), side(a));
    return patch ? std::optional(patch->flipped()) : std::nullopt;
}

std::optional<Patch> PairTester::sense(std::uint32_t first, std::uint32_t second, bool touched) const {
    const Side a = side(first);
    const Side b = side(second);
    const Vec2 origin = a.motion.center;
    const float closing = closing_of(a.motion, b.motion);
    const bool fast = closing > lesser(a.motion.thickness, b.motion.thickness);
    float time = 1;
    Closest near = closest(a.at(1, origin), b.at(1, origin));
    if (!touched && near.gap <= closing + contact_skin && (fast || near.gap > contact_skin)) {
        if (const std::optional<float> first_touch = time_of_impact(a, b, 0)) {
            const Closest then = closest(a.at(*first_touch, origin), b.at(*first_touch, origin));
            if (then.gap <= least_pad)
                time = greater(*first_touch, 1e-6f), near = {then.normal, lesser(then.gap, 0), then.point};
        }
    }
    if (near.gap > contact_skin) return {};
    // A body that was stopped went its shorter way at its full speed.
    const auto plan = [&](const Side& of) {
        return of.tag.is(PieceTag::solved) ? bodies_.members[of.tag.head].planned : of.motion.travel;
    };
    const float gone = distance(a.motion.travel, b.motion.travel);
    if (const float planned = distance(plan(a), plan(b)); time < 1 && gone < planned) time *= gone / planned;
    const Patch patch{near.normal, origin + near.point, {near.gap, Patch::no_point}, 0, time < 1 ? time : 0};
    const bool open =
        !a.tag.is(PieceTag::sensor) && !b.tag.is(PieceTag::sensor) && lets_through(a.tag, b.tag, patch, 0);
    return open ? std::nullopt : std::optional(patch);
}

// The last defence, for a body that a blow in this very step has made fast, or that is being pressed through a wall.
float PairTester::safe_fraction(std::uint32_t head, Vec2 travel, float angle) {
    const PieceTag& tag = bodies_.tags[head];
    const Motion& motion = bodies_.motions[head];
    const std::span parts = bodies_.members[head].body->shape.pieces();
    const Vec2 end_turn = parts.empty() ? Vec2{} : turned(motion.turn, turn_of(angle));
    float safe = 1;
    for (std::size_t i = 0; i < std::max<std::size_t>(parts.size(), 1); ++i) {
        const Vec2 arm = parts.empty() ? Vec2{} : parts[i].centroid - bodies_.members[head].center;
        const Vec2 from = motion.center + turned(arm, motion.turn);
        const Vec2 path = travel + turned(arm, end_turn - motion.turn);
        const float core = greater((parts.empty() ? motion.thickness : parts[i].thickness) / 4, 4 * contact_skin);
        const Box swept{from + Vec2{lesser(path.x, 0) - core, lesser(path.y, 0) - core},
                        from + Vec2{greater(path.x, 0) + core, greater(path.y, 0) + core}};
        near_.clear();
        tree_.search(swept, tag.mask, PieceTag::fixed, near_);
        add_tiles_along(bodies_, swept, path, tag.mask, near_);
        for (const std::uint32_t piece : near_) {
            if (!is_tile(piece) && !bodies_.boxes[piece].overlaps(swept)) continue;
            const Side wall = side(piece);
            if (wall.tag.is(PieceTag::sensor) || !wall.tag.meets(tag)) continue;
            const Convex outline = wall.at(0, from);
            const Closest now = closest(Vec2{}, outline);
            if (now.gap <= 0 || dot(path, now.normal) >= 0) continue;
            const float clear = now.gap < 4 * contact_skin ? now.gap : lesser(core, now.gap / 2);
            const std::optional<float> time = time_to_reach({.count = 1}, path, outline, clear, 1);
            if (time && (!wall.tag.is(PieceTag::one_way) || closest(path * *time, outline).normal.y < -0.9f))
                safe = lesser(safe, *time);
        }
    }
    return safe;
}

}  // namespace rondo::detail
