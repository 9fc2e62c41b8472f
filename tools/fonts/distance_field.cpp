#include "fonts/distance_field.hpp"

#include <algorithm>
#include <array>

#include <rondo/text/font.hpp>

// Three channels, each of which sees only some of the edges, keep a corner sharp where one would round it.
namespace rondo::cook {
namespace {

constexpr float tiny = 1e-3f;  // texels
constexpr std::uint8_t all_channels = 7;

// A piece of the glyph's edge, with the inside on its right.
struct Edge : Segment {
    std::uint8_t channels = all_channels;

    [[nodiscard]] Vec2 heading() const { return (to - from).normalized(); }
};

bool is_inside(std::span<const Segment> outline, Vec2 point) {
    int winding = 0;
    for (const auto& [from, to] : outline) {
        if ((from.y <= point.y) == (to.y <= point.y)) continue;
        const int sense = to.y > from.y ? 1 : -1;
        if (cross(to - from, point - from) * static_cast<float>(sense) > 0) winding += sense;
    }
    return winding != 0;
}

// Cuts the segments wherever they meet, and keeps the pieces that have ink on one side only.
std::vector<Edge> true_edges(std::span<const Segment> outline) {
    std::vector<Edge> edges;
    std::vector<float> cuts;
    for (const auto& [from, to] : outline) {
        const Vec2 along = to - from;
        cuts = {0, 1};
        for (const Segment& other : outline) {
            const float turn = cross(along, other.to - other.from);
            if (turn == 0) continue;
            const float here = cross(other.from - from, other.to - other.from) / turn;
            const float there = cross(other.from - from, along) / turn;
            if (here > 0 && here < 1 && there > -tiny && there < 1 + tiny) cuts.push_back(here);
        }
        std::ranges::sort(cuts);
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const Edge piece{{mix(from, to, cuts[i - 1]), mix(from, to, cuts[i])}};
            if (distance(piece.from, piece.to) < 4 * tiny) continue;
            const Vec2 middle = (piece.from + piece.to) / 2;
            const Vec2 right = piece.heading().perpendicular() * tiny;
            const bool inked_right = is_inside(outline, middle + right);
            if (inked_right == is_inside(outline, middle - right)) continue;
            edges.push_back(inked_right ? piece : Edge{{piece.to, piece.from}});
        }
    }
    return edges;
}

// The two sides of each corner share exactly one channel.
void color_loop(std::span<Edge> loop) {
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
        Edge& edge = loop[i % loop.size()];
        edge.channels = colors[side > 0 && side + 1 == corners.size() ? 2 : side % 2];
        // A teardrop meets itself, so it changes channels along the way.
        if (corners.size() == 1) edge.channels = std::array{colors[0], all_channels, colors[1]}[step * 3 / loop.size()];
    }
}

void color_edges(std::vector<Edge>& edges) {
    for (std::size_t first = 0, last = 0; last < edges.size(); ++last) {
        const Vec2 end = edges[last].to;
        const auto gap = [end](const Edge& edge) { return (edge.from - end).length_squared(); };
        const auto rest = std::span(edges).subspan(last + 1);
        const auto next = std::ranges::min_element(rest, {}, gap);
        if (next != rest.end() && gap(*next) < gap(edges[first])) {
            std::swap(*next, rest[0]);
            continue;
        }
        color_loop(std::span(edges).subspan(first, last + 1 - first));
        first = last + 1;
    }
}

// The nearest edge so far, of those in one channel.
struct Nearest {
    float distance = detail::glyph_reach;
    float depth = 0;  // inside that edge's line

    // Two edges are equally near past the corner that they share. The one that faces the texel more squarely wins.
    void offer(float other_distance, float other_depth) {
        const bool tie = std::abs(other_distance - distance) < tiny / 8;
        if (tie ? std::abs(other_depth) > std::abs(depth) : other_distance < distance)
            *this = {other_distance, other_depth};
    }
};

std::uint8_t encoded(float depth, float reach) { return detail::to_channel(127.5f + depth * 127.5f / reach); }

}  // namespace

std::vector<Color> distance_field(std::span<const Segment> outline, Vec2i size) {
    std::vector<Edge> edges = true_edges(outline);
    color_edges(edges);

    std::vector<std::array<Nearest, 3>> nearest(static_cast<std::size_t>(size.x) * size.y);
    for (const Edge& edge : edges) {
        const Vec2 heading = edge.heading();
        const float length = distance(edge.from, edge.to);
        const auto first = [](float a, float b) {
            return std::max(static_cast<int>(std::min(a, b)) - detail::glyph_reach, 0);
        };
        const auto end = [](float a, float b, int most) {
            return std::min(static_cast<int>(std::max(a, b)) + detail::glyph_reach + 1, most);
        };
        for (int y = first(edge.from.y, edge.to.y); y < end(edge.from.y, edge.to.y, size.y); ++y) {
            for (int x = first(edge.from.x, edge.to.x); x < end(edge.from.x, edge.to.x, size.x); ++x) {
                const Vec2 p = Vec2(Vec2i{x, y}) + Vec2{0.5f, 0.5f} - edge.from;
                const float away = (p - heading * clamped(dot(p, heading), 0, length)).length();
                for (int channel = 0; channel < 3; ++channel) {
                    if ((edge.channels >> channel & 1) != 0)
                        nearest[y * size.x + x][channel].offer(away, cross(heading, p));
                }
            }
        }
    }

    std::vector<Color> texels;
    std::vector<Segment> crossing;
    for (int y = 0; y < size.y; ++y) {
        const float middle = static_cast<float>(y) + 0.5f;
        crossing.assign(outline.begin(), outline.end());
        std::erase_if(crossing, [middle](const Segment& s) { return (s.from.y <= middle) == (s.to.y <= middle); });
        for (int x = 0; x < size.x; ++x) {
            const auto& [red, green, blue] = nearest[y * size.x + x];
            const float away = std::min({red.distance, green.distance, blue.distance});
            const float depth = is_inside(crossing, {static_cast<float>(x) + 0.5f, middle}) ? away : -away;
            const auto seen = [&](const Nearest& one) {
                return one.distance < detail::glyph_reach ? one.depth : depth;
            };
            std::array fine{seen(red), seen(green), seen(blue)};
            // Far from the edge, or where the channels tell a lie, the true distance is safer.
            const float median = std::max(std::min(fine[0], fine[1]), std::min(std::max(fine[0], fine[1]), fine[2]));
            if (away > detail::glyph_fine_reach || median * depth < 0) fine.fill(depth);
            constexpr float reach = detail::glyph_fine_reach;
            texels.push_back({encoded(fine[0], reach), encoded(fine[1], reach), encoded(fine[2], reach),
                              encoded(depth, detail::glyph_reach)});
        }
    }
    return texels;
}

}  // namespace rondo::cook
