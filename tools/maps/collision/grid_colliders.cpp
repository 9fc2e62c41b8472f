#include "maps/collision/grid_colliders.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include <rondo/kit/map/map_solids.hpp>

namespace rondo::cook::maps {
namespace {

// Which of 16 by 16 points of a cell a shape covers, a word for each row.
constexpr int samples = 16;
using CoverageMask = std::array<std::uint16_t, samples>;

int floor_of(float value) { return static_cast<int>(std::floor(value)); }
int nearest_to(float value) { return floor_of(value + 0.5f); }

// The covers of one row of cells, from column `first`, by a polygon that is measured in cells.
void cover_row(std::span<const Vec2> polygon, int row, int first, std::span<CoverageMask> covers) {
    std::vector<float> crossings;
    for (int line = 0; line < samples; ++line) {
        const float y = static_cast<float>(row) + (static_cast<float>(line) + 0.5f) / samples;
        crossings.clear();
        Vec2 from = polygon.back();
        for (const Vec2 to : polygon) {
            if ((from.y <= y) != (to.y <= y)) crossings.push_back(mix(from.x, to.x, (y - from.y) / (to.y - from.y)));
            from = to;
        }
        std::sort(crossings.begin(), crossings.end());
        const auto sample_at = [&](float x) {
            const int index = nearest_to((x - static_cast<float>(first)) * samples);
            return std::clamp(index, 0, static_cast<int>(covers.size()) * samples);
        };
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            for (int at = sample_at(crossings[i]), end = sample_at(crossings[i + 1]); at < end;) {
                const int count = std::min(end - at, samples - at % samples);
                covers[at / samples][line] |= static_cast<std::uint16_t>(((1U << count) - 1) << (at % samples));
                at += count;
            }
        }
    }
}

const CoverageMask& cover_of(TileShape shape) {
    static const std::array<CoverageMask, 9> all = [] {
        std::array<CoverageMask, 9> covers{};
        for (std::size_t i = 1; i < covers.size(); ++i) {
            cover_row(CollisionShape::of(static_cast<TileShape>(i)).points, 0, 0, std::span(covers).subspan(i, 1));
        }
        return covers;
    }();
    return all[static_cast<std::size_t>(shape)];
}

// Shapes are drawn by hand, so one whole edge may be out by a sample.
std::optional<TileShape> shape_like(const CoverageMask& cover) {
    for (int i = 1; i <= static_cast<int>(TileShape::gentle_down_low); ++i) {
        const CoverageMask& ideal = cover_of(static_cast<TileShape>(i));
        int differing = 0;
        for (int line = 0; line < samples; ++line) differing += std::popcount(unsigned{cover[line]} ^ ideal[line]);
        if (differing <= samples * 3 / 2) return static_cast<TileShape>(i);
    }
    return {};
}

bool only_on_rim(const CoverageMask& cover) {
    return std::all_of(cover.begin() + 1, cover.end() - 1, [](unsigned line) { return (line & 0x7FFE) == 0; });
}

void add_wall(std::vector<Body>& walls, Rect area, bool one_way) {
    if (one_way) area.h = 0;
    walls.emplace_back(Body::wall(area)).one_way = one_way;
}

// A polygon or a line, in pixels.
void add_outline(GridColliders& colliders, CollisionShape shape) {
    const Vec2 middle = box_around(shape.points).center();
    for (Vec2& point : shape.points) point -= middle;
    const bool line = shape.kind == CollisionShape::Kind::line;
    RigidShape outline = line ? RigidShape::chain(shape.points) : detail::filled_or_hollow(shape.points);
    if (!outline.problem().empty()) return;  // all its points are on one spot
    colliders.hollow = colliders.hollow || (!line && outline.pieces()[0].convex.count < 3);
    colliders.outlines.push_back(
        {.pos = middle, .kind = BodyKind::fixed, .one_way = shape.one_way, .shape = std::move(outline)});
}

// Whether a line passes through a shape that fills the square from {0, 0} to {1, 1}, deeper than `slack`.
bool cuts(Vec2 from, Vec2 to, TileShape shape, float slack) {
    const Vec2 heights = side_heights(shape);
    const std::array<std::pair<Vec2, Vec2>, 4> sides{{{{0, 1 - heights.x}, Vec2{heights.y - heights.x, 1}.normalized()},
                                                      {{0, 0}, {1, 0}},
                                                      {{1, 1}, {-1, 0}},
                                                      {{1, 1}, {0, -1}}}};
    float enter = 0;
    float leave = 1;
    for (const auto& [point, inwards] : sides) {
        const float a = dot(from - point, inwards) - slack;
        const float b = dot(to - point, inwards) - slack;
        if (a <= 0 && b <= 0) return false;
        if (a < 0) enter = std::max(enter, a / (a - b));
        if (b < 0) leave = std::min(leave, a / (a - b));
    }
    return enter < leave;
}

// Takes the shape from each cell of a row that would stand out of the polygon.
void keep_inside(std::span<const Vec2> polygon, Vec2i first, std::span<std::optional<TileShape>> shapes, float slack,
                 Budget& work) {
    const auto top = static_cast<float>(first.y);
    const int last = static_cast<int>(shapes.size()) - 1;
    Vec2 from = polygon.back();
    for (const Vec2 to : polygon) {
        if (std::max(from.y, to.y) > top && std::min(from.y, to.y) < top + 1) {
            const auto column = [&](float y, Vec2 end) {
                const float x =
                    from.y == to.y ? end.x : mix(from.x, to.x, clamped((y - from.y) / (to.y - from.y), 0, 1));
                return std::clamp(floor_of(x) - first.x, 0, last);
            };
            const auto [left, right] = std::minmax({column(top, from), column(top + 1, to)});
            work.spend(right - left);
            for (int x = left; x <= right; ++x) {
                const Vec2 corner = first + Vec2i{x, 0};
                if (shapes[x] && cuts(from - corner, to - corner, *shapes[x], slack)) shapes[x].reset();
            }
        }
        from = to;
    }
}

void add_steps(GridColliders& colliders, const CoverageMask& cover, Vec2i cell, bool one_way) {
    const float unit = colliders.side / samples;
    for (int line = 0, end = 0; line < samples; line = end) {
        unsigned bits = cover[line] | cover[line + 1];
        for (end = line + 2; end < samples && unsigned(cover[end] | cover[end + 1]) == bits;) end += 2;
        while (bits != 0) {
            const int from = std::countr_zero(bits);
            const int count = std::countr_one(bits >> from);
            bits &= ~0U << (from + count);
            const Vec2 corner = Vec2(cell) * colliders.side + Vec2(Vec2i{from, line}) * unit;
            add_wall(colliders.steps, Rect::between(corner, corner + Vec2(Vec2i{count, end - line}) * unit), one_way);
        }
    }
}

// Cuts a polygon into cells and steps. Cells that lie `inside` it are the only ones that can go with its true outline;
// without that, it gives up at the first step. Says whether it got by without any.
bool cut_polygon(GridColliders& colliders, CollisionShape shape, bool inside, Budget& work) {
    for (Vec2& point : shape.points) point /= colliders.side;
    const Rect box = box_around(shape.points);
    const Vec2i first{floor_of(box.x), floor_of(box.y)};
    const Vec2i size = Vec2i{floor_of(box.max().x) + 1, floor_of(box.max().y) + 1} - first;
    work.spend((size.x + shape.points.size()) * size.y * samples);
    std::vector<CoverageMask> covers;
    std::vector<std::optional<TileShape>> fits;
    const std::size_t blocks_before = colliders.blocks.size();
    std::vector<std::pair<Vec2i, CoverageMask>> slivers;
    for (int y = first.y; y < first.y + size.y; ++y) {
        covers.assign(size.x, {});
        cover_row(shape.points, y, first.x, covers);
        fits.assign(size.x, {});
        for (int x = 0; x < size.x && !shape.one_way; ++x) {
            if (covers[x] != CoverageMask{}) fits[x] = shape_like(covers[x]);
        }
        if (inside) keep_inside(shape.points, {first.x, y}, fits, 0.05f / colliders.side, work);
        for (int x = 0; x < size.x; ++x) {
            if (covers[x] == CoverageMask{}) continue;
            const Vec2i cell{first.x + x, y};
            const std::size_t steps_before = colliders.steps.size();
            if (fits[x]) {
                colliders.blocks.push_back({cell, {1, 1}, *fits[x]});
            } else if (only_on_rim(covers[x])) {
                slivers.emplace_back(cell, covers[x]);
            } else if (inside) {
                add_steps(colliders, covers[x], cell, shape.one_way);
            } else {
                colliders.blocks.resize(blocks_before);
                return false;
            }
            work.spend(64 * (colliders.steps.size() - steps_before));
        }
    }
    // Beside cells that fitted, a sliver is a slip of the hand.
    if (colliders.blocks.size() > blocks_before) return !inside;
    if (!inside) return false;
    work.spend(256 * slivers.size());
    for (const auto& [cell, cover] : slivers) add_steps(colliders, cover, cell, shape.one_way);
    return false;
}

void add_polygon(GridColliders& colliders, const CollisionShape& shape, Budget& work) {
    if (cut_polygon(colliders, shape, false, work)) return;
    // Splitting it takes up to this.
    work.spend(shape.points.size() * std::min<std::size_t>(shape.points.size(), 1024));
    cut_polygon(colliders, shape, true, work);
    add_outline(colliders, shape);
}

void add_box(GridColliders& colliders, Rect box, bool one_way) {
    const Vec2 low = box.min() / colliders.side;
    const Vec2 high = box.max() / colliders.side;
    const Vec2i first{nearest_to(low.x), nearest_to(low.y)};
    const Vec2i end{nearest_to(high.x), one_way ? first.y + 1 : nearest_to(high.y)};
    const Vec2 a = low - first;
    const Vec2 b = high - end;
    const float off = std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), one_way ? 0 : std::abs(b.y)});
    if (off * colliders.side > std::min(colliders.side / 20, 2.0f) || end.x == first.x || end.y == first.y) {
        return add_wall(colliders.walls, box, one_way);
    }
    colliders.blocks.push_back({first, end - first, one_way ? TileShape::one_way : TileShape::solid});
}

bool is_upright(Vec2 edge) { return std::min(std::abs(edge.x), std::abs(edge.y)) < 0.05f; }

// Whether the points, repeated or not, go round the four corners of an upright box.
bool is_box(std::span<const Vec2> points) {
    const Rect box = box_around(points);
    float area = 0;
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        if (!is_upright(to - from)) return false;
        area += cross(from - box.min(), to - box.min()) / 2;
        from = to;
    }
    return std::abs(area) >= box.w * box.h - 0.1f * (box.w + box.h);
}

void add_round(GridColliders& colliders, const CollisionShape& shape, Budget& work) {
    const Vec2 across = shape.points[1] - shape.points[0];
    const Vec2 down = shape.points[3] - shape.points[0];
    const Vec2 middle = shape.points[0] + (across + down) / 2;
    const Vec2 size{across.length(), down.length()};
    const float width = std::min(size.x, size.y);
    const bool capsule = shape.kind == CollisionShape::Kind::capsule;
    const bool square = std::abs(dot(across.normalized(), down.normalized())) < 0.01f;
    const bool circle = std::max(size.x, size.y) - width <= 1;
    if (square && (circle || (capsule && is_upright(across)))) {
        const Vec2 whole = circle ? Vec2{width, width} : box_around(shape.points).size();
        Body& wall = colliders.walls.emplace_back(
            Body::wall(Rect::around(middle, {std::max(whole.x - width, 0.0f), std::max(whole.y - width, 0.0f)})));
        wall.radius = width / 2;
        wall.one_way = shape.one_way;
        return;
    }
    CollisionShape outline{.points = detail::round_outline(across, down, capsule), .one_way = shape.one_way};
    for (Vec2& point : outline.points) point += middle;
    add_polygon(colliders, outline, work);
}

void add_line(GridColliders& colliders, const CollisionShape& shape, Budget& work) {
    CollisionShape slanted{.kind = CollisionShape::Kind::line, .one_way = shape.one_way};
    const auto end_slant = [&] {
        if (!slanted.points.empty()) add_outline(colliders, slanted);
        slanted.points.clear();
    };
    for (std::size_t i = 1; i < shape.points.size(); ++i) {
        const Vec2 from = shape.points[i - 1];
        const Vec2 to = shape.points[i];
        if (is_upright(to - from)) {
            end_slant();
            add_box(colliders, box_around(std::span(shape.points).subspan(i - 1, 2)), shape.one_way);
            continue;
        }
        const Vec2 out = (to - from).normalized().perpendicular() * (colliders.side / samples);
        cut_polygon(colliders, {.points = {from + out, to + out, to - out, from - out}, .one_way = shape.one_way}, true,
                    work);
        if (slanted.points.size() == 1024) end_slant();
        if (slanted.points.empty()) slanted.points.push_back(from);
        slanted.points.push_back(to);
    }
    end_slant();
}

}  // namespace

void GridColliders::add(const CollisionShape& shape, Budget& work) {
    work.spend(64 * shape.points.size());
    for (const Vec2 point : shape.points) {
        if (!(point.length() <= 4.0f * max_distance)) refuse(work.file, "has a collision shape too far away; move it");
    }
    if (shape.points.size() < 2) return;
    if (shape.points.size() >= 1 << 16) refuse(work.file, "has a collision shape of over 65,535 points; split it");
    if (shape.kind == CollisionShape::Kind::ellipse || shape.kind == CollisionShape::Kind::capsule)
        return add_round(*this, shape, work);
    if (shape.kind == CollisionShape::Kind::polygon) {
        if (is_box(shape.points)) return add_box(*this, box_around(shape.points), shape.one_way);
        return add_polygon(*this, shape, work);
    }
    add_line(*this, shape, work);
}

void GridColliders::add_as_walls(const Block& block) {
    if (block.shape >= TileShape::slope_up) {
        add_steps(*this, cover_of(block.shape), block.first, false);
        return add_outline(*this,
                           CollisionShape::of(block.shape).moved({{side, 0}, {0, side}, Vec2(block.first) * side}));
    }
    add_wall(walls, Rect::between(Vec2(block.first) * side, Vec2(block.first + block.size) * side),
             block.shape == TileShape::one_way);
}

void merge_walls(std::vector<Body>& walls) {
    for (const bool across : {true, false}) {
        const auto turned = [across](Vec2 v) { return across ? v : Vec2{v.y, v.x}; };
        const auto lane = [&](const Body& b) {
            return std::tuple(b.one_way, b.radius, turned(b.pos).y, turned(b.size).y);
        };
        const auto start = [&](const Body& b) { return turned(b.bounds().min()).x; };
        std::stable_sort(walls.begin(), walls.end(), [&](const Body& a, const Body& b) {
            return lane(a) != lane(b) ? lane(a) < lane(b) : start(a) < start(b);
        });
        std::size_t kept = 0;
        for (const Body& next : walls) {
            Body* last = kept > 0 ? &walls[kept - 1] : nullptr;
            const bool joins = last != nullptr && next.radius == 0 && (across || !next.one_way) &&
                               lane(*last) == lane(next) && start(next) <= turned(last->bounds().max()).x + 0.01f;
            if (joins) {
                const Rect both =
                    box_around(std::array{last->bounds().min(), last->bounds().max(), next.bounds().max()});
                last->pos = both.center();
                last->size = both.size();
            } else {
                walls[kept++] = next;
            }
        }
        walls.resize(kept);
    }
}

}  // namespace rondo::cook::maps
