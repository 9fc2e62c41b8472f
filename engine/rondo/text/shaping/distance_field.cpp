#include <algorithm>
#include <array>

#include <rondo/text/font.hpp>
#include <rondo/text/shaping/distance_field.hpp>

// Three channels, each of which sees only some of the edges, keep a corner sharp where one would round it. Only the
// texels near an edge are measured against it. The others learn the nearest point from their neighbours.
namespace rondo::detail {
namespace {

constexpr float tiny = 1e-3f;  // texels
constexpr std::uint8_t all_channels = 7;
constexpr float near_reach = glyph_fine_reach + 1;

// A piece of the glyph's edge, with the inside on its right.
struct FieldEdge : OutlineSegment {
    std::uint8_t channels = all_channels;

    [[nodiscard]] Vec2 heading() const { return (to - from).normalized(); }
};

// An outline's segments, by the rows of texels that they touch.
class SegmentRows {
public:
    SegmentRows(std::span<const OutlineSegment> outline, int height) : rows_(static_cast<std::size_t>(height)) {
        for (const OutlineSegment& segment : outline) {
            for (auto& row : around(segment)) row.push_back(segment);
        }
    }

    [[nodiscard]] std::span<std::vector<OutlineSegment>> around(const OutlineSegment& segment) {
        const std::size_t first = row_of(std::min(segment.from.y, segment.to.y));
        return std::span(rows_).subspan(first, row_of(std::max(segment.from.y, segment.to.y)) + 1 - first);
    }
    [[nodiscard]] std::span<const OutlineSegment> at(float y) const { return rows_[row_of(y)]; }

    [[nodiscard]] bool is_inside(Vec2 point) const {
        int winding = 0;
        for (const auto& [from, to] : at(point.y)) {
            if ((from.y <= point.y) == (to.y <= point.y)) continue;
            const int sense = to.y > from.y ? 1 : -1;
            if (cross(to - from, point - from) * static_cast<float>(sense) > 0) winding += sense;
        }
        return winding != 0;
    }

private:
    [[nodiscard]] std::size_t row_of(float y) const {
        return static_cast<std::size_t>(clamped(y, 0, static_cast<float>(rows_.size() - 1)));
    }

    std::vector<std::vector<OutlineSegment>> rows_;
};

// Cuts the segments wherever they meet, and keeps the pieces that have ink on one side only.
std::vector<FieldEdge> true_edges(std::span<const OutlineSegment> outline, SegmentRows& rows) {
    std::vector<FieldEdge> edges;
    std::vector<float> cuts;
    std::size_t turned = 0;
    for (const OutlineSegment& segment : outline) {
        const auto& [from, to] = segment;
        const Vec2 along = to - from;
        const float left = std::min(from.x, to.x) - 0.1f;
        const float right = std::max(from.x, to.x) + 0.1f;
        cuts = {0, 1};
        for (const auto& row : rows.around(segment)) {
            for (const OutlineSegment& other : row) {
                if (std::max(other.from.x, other.to.x) < left || std::min(other.from.x, other.to.x) > right) continue;
                const float turn = cross(along, other.to - other.from);
                if (turn == 0) continue;
                const float here = cross(other.from - from, other.to - other.from) / turn;
                const float there = cross(other.from - from, along) / turn;
                if (here > 0 && here < 1 && there > -tiny && there < 1 + tiny) cuts.push_back(here);
            }
        }
        std::ranges::sort(cuts);
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const FieldEdge piece{{mix(from, to, cuts[i - 1]), mix(from, to, cuts[i])}};
            if (distance(piece.from, piece.to) < 4 * tiny) continue;
            const Vec2 middle = (piece.from + piece.to) / 2;
            const Vec2 aside = piece.heading().perpendicular() * tiny;
            const bool inked_right = rows.is_inside(middle + aside);
            if (inked_right == rows.is_inside(middle - aside)) continue;
            edges.push_back(inked_right ? piece : FieldEdge{{piece.to, piece.from}});
            turned += inked_right ? 0 : 1;
        }
    }
    if (2 * turned > edges.size()) std::ranges::reverse(edges);  // so that most follow on from the one before
    return edges;
}

// The two sides of each corner share exactly one channel.
void color_loop(std::span<FieldEdge> loop) {
    constexpr float straight_enough = 0.85f;  // the cosine of about 30 degrees
    constexpr std::uint8_t colors[] = {3, 5, 6};
    std::vector<std::size_t> corners;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        if (dot(loop[(i + loop.size() - 1) % loop.size()].heading(), loop[i].heading()) < straight_enough)
            corners.push_back(i);
    }
    if (corners.empty()) return;
    for (std::size_t step = 0, side = 0; step < loop.size(); ++step) {
        const std::size_t i = corners[0] + step;
        if (side + 1 < corners.size() && corners[side + 1] == i) ++side;
        FieldEdge& edge = loop[i % loop.size()];
        edge.channels = colors[side > 0 && side + 1 == corners.size() ? 2 : side % 2];
        // A teardrop meets itself, so it changes channels along the way.
        if (corners.size() == 1) edge.channels = std::array{colors[0], all_channels, colors[1]}[step * 3 / loop.size()];
    }
}

void color_edges(std::vector<FieldEdge>& edges) {
    for (std::size_t first = 0, last = 0; last < edges.size(); ++last) {
        const Vec2 end = edges[last].to;
        const auto gap = [end](const FieldEdge& edge) { return (edge.from - end).length_squared(); };
        const auto rest = std::span(edges).subspan(last + 1);
        const bool follows = !rest.empty() && gap(rest[0]) < tiny * tiny;
        const auto next = follows ? rest.begin() : std::ranges::min_element(rest, {}, gap);
        if (next != rest.end() && gap(*next) < gap(edges[first])) {
            std::swap(*next, rest[0]);
            continue;
        }
        color_loop(std::span(edges).subspan(first, last + 1 - first));
        first = last + 1;
    }
}

// The nearest edge so far, of those in one channel.
struct NearestEdge {
    float distance = near_reach;
    float depth = 0;  // inside that edge's line

    // Two edges are equally near past the corner that they share. The one that faces the texel more squarely wins.
    void offer(float other_distance, float other_depth) {
        const bool tie = std::abs(other_distance - distance) < tiny / 8;
        if (tie ? std::abs(other_depth) > std::abs(depth) : other_distance < distance)
            *this = {other_distance, other_depth};
    }
};

// The nearest point of any edge so far, from the texel's middle.
struct NearestPoint {
    Vec2 way{1e3f, 1e3f};
    float square = 2e6f;

    void offer(Vec2 other) {
        if (const float other_square = other.length_squared(); other_square < square) *this = {other, other_square};
    }
};

struct FieldTexels {
    Vec2i size;
    std::vector<std::array<NearestEdge, 3>> channels;
    std::vector<NearestPoint> points;

    void measure_near(const FieldEdge& edge) {
        const Vec2 heading = edge.heading();
        const float length = distance(edge.from, edge.to);
        const auto first = [](float a, float b) {
            return std::max(static_cast<int>(std::min(a, b) - near_reach + 0.5f), 0);
        };
        const auto end = [](float a, float b, int most) {
            return std::min(static_cast<int>(std::max(a, b) + (near_reach - 0.5f)) + 1, most);
        };
        const Vec2i low{first(edge.from.x, edge.to.x), first(edge.from.y, edge.to.y)};
        const Vec2i high{end(edge.from.x, edge.to.x, size.x), end(edge.from.y, edge.to.y, size.y)};
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const Vec2 p = Vec2(Vec2i{x, y}) + Vec2{0.5f, 0.5f} - edge.from;
                const Vec2 way = heading * clamped(dot(p, heading), 0, length) - p;
                if (way.length_squared() >= near_reach * near_reach) continue;
                const std::size_t at = static_cast<std::size_t>(y) * size.x + x;
                points[at].offer(way);
                const float away = way.length();
                for (int channel = 0; channel < 3; ++channel) {
                    if ((edge.channels >> channel & 1) != 0) channels[at][channel].offer(away, cross(heading, p));
                }
            }
        }
    }

    // Downwards if `sense` is 1, and upwards if it is -1.
    void spread(int sense) {
        const auto step = static_cast<float>(sense);
        for (int row = 1; row < size.y; ++row) {
            NearestPoint* own = &points[static_cast<std::size_t>(sense > 0 ? row : size.y - 1 - row) * size.x];
            const NearestPoint* before = own - std::ptrdiff_t{sense} * size.x;
            for (int x = 0; x < size.x; ++x) {
                NearestPoint best = own[x];
                if (best.square < near_reach * near_reach) continue;
                best.offer(before[x].way - Vec2{0, step});
                if (x > 0) best.offer(before[x - 1].way - Vec2{1, step});
                if (x > 0) best.offer(own[x - 1].way - Vec2{1, 0});
                if (x + 1 < size.x) best.offer(before[x + 1].way - Vec2{-1, step});
                own[x] = best;
            }
            for (int x = size.x - 2; x >= 0; --x) own[x].offer(own[x + 1].way + Vec2{1, 0});
        }
    }
};

std::uint8_t encoded_depth(float depth, float reach) { return to_channel(127.5f + depth * (127.5f / reach)); }

Color field_texel(const std::array<NearestEdge, 3>& channels, float depth) {
    const std::uint8_t wide = encoded_depth(depth, glyph_reach);
    const std::uint8_t even = encoded_depth(depth, glyph_fine_reach);
    // Far from the edge, or where the channels tell a lie, the true distance is safer.
    if (std::abs(depth) > glyph_fine_reach) return {even, even, even, wide};
    const auto seen = [&](int one) { return channels[one].distance < near_reach ? channels[one].depth : depth; };
    const std::array fine{seen(0), seen(1), seen(2)};
    const float median = std::max(std::min(fine[0], fine[1]), std::min(std::max(fine[0], fine[1]), fine[2]));
    if (median * depth < 0) return {even, even, even, wide};
    return {encoded_depth(fine[0], glyph_fine_reach), encoded_depth(fine[1], glyph_fine_reach),
            encoded_depth(fine[2], glyph_fine_reach), wide};
}

}  // namespace

std::vector<Color> distance_field(std::span<const OutlineSegment> outline, Vec2i size) {
    SegmentRows rows(outline, size.y);
    std::vector<FieldEdge> edges = true_edges(outline, rows);
    color_edges(edges);

    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    FieldTexels field{size, std::vector<std::array<NearestEdge, 3>>(count), std::vector<NearestPoint>(count)};
    for (const FieldEdge& edge : edges) field.measure_near(edge);
    field.spread(1);
    field.spread(-1);

    std::vector<Color> texels;
    texels.reserve(count);
    std::vector<int> windings;  // how each changes at a texel's middle
    for (int y = 0; y < size.y; ++y) {
        const float middle = static_cast<float>(y) + 0.5f;
        windings.assign(static_cast<std::size_t>(size.x) + 1, 0);
        for (const auto& [from, to] : rows.at(middle)) {
            if ((from.y <= middle) == (to.y <= middle)) continue;
            const float x = mix(from.x, to.x, (middle - from.y) / (to.y - from.y));
            windings[static_cast<std::size_t>(clamped(std::ceil(x - 0.5f), 0, Vec2(size).x))] += to.y > from.y ? 1 : -1;
        }
        for (int x = 0, winding = 0; x < size.x; ++x) {
            winding += windings[x];
            const float away = std::sqrt(field.points[texels.size()].square);
            texels.push_back(field_texel(field.channels[texels.size()], winding != 0 ? away : -away));
        }
    }
    return texels;
}

}  // namespace rondo::detail
