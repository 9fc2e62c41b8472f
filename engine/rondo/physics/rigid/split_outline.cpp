#include <algorithm>
#include <optional>

#include <rondo/physics/rigid/convex.hpp>
#include <rondo/physics/rigid/split_outline.hpp>

// Ear clipping, and then Hertel and Mehlhorn's removal of each cut that leaves a piece convex.
namespace rondo::detail {
namespace {

using Corners = std::vector<Vec2>;

// Positive where the way from `a` through `b` to `c` turns clockwise.
double bend(Vec2 a, Vec2 b, Vec2 c) {
    const auto minus = [](float x, float y) { return static_cast<double>(x) - static_cast<double>(y); };
    return minus(b.x, a.x) * minus(c.y, b.y) - minus(b.y, a.y) * minus(c.x, b.x);
}

Vec2 before(const Corners& corners, std::size_t i) { return corners[(i + corners.size() - 1) % corners.size()]; }
Vec2 after(const Corners& corners, std::size_t i) { return corners[(i + 1) % corners.size()]; }

// Whether `b` lies so near the line through its neighbours that it is no corner.
bool is_flat(Vec2 a, Vec2 b, Vec2 c) {
    return std::fabs(bend(a, b, c)) <= static_cast<double>(greater(distance(a, b), distance(b, c)) * contact_skin / 4);
}

void drop_flat_corners(Corners& corners) {
    for (std::size_t i = 0, kept = 0; corners.size() > 2 && kept < corners.size(); i %= corners.size()) {
        if (is_flat(before(corners, i), corners[i], after(corners, i))) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
            kept = 0;
        } else {
            ++i, ++kept;
        }
    }
}

// Of the corners that can be cut off, the one with the shortest cut, which avoids slivers.
std::optional<std::size_t> best_ear(const Corners& corners) {
    Corners hollows;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (bend(before(corners, i), corners[i], after(corners, i)) <= 0) hollows.push_back(corners[i]);
    }
    std::optional<std::size_t> best;
    float shortest = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = before(corners, i);
        const Vec2 b = corners[i];
        const Vec2 c = after(corners, i);
        if ((best && (c - a).length_squared() >= shortest) || bend(a, b, c) <= 0) continue;
        const auto is_inside = [&](Vec2 p) {
            return p != a && p != b && p != c && bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && bend(c, a, p) >= 0;
        };
        if (std::ranges::none_of(hollows, is_inside)) best = i, shortest = (c - a).length_squared();
    }
    return best;
}

// Joins `other` to `piece` if it has that side too, and the two make a small convex polygon.
bool absorb(Corners& piece, std::size_t side, const Corners& other) {
    const Vec2 from = piece[side];
    const Vec2 to = after(piece, side);
    if (piece.size() + other.size() - 2 > Convex::most_points) return false;
    for (std::size_t i = 0; i < other.size(); ++i) {
        if (other[i] != from || before(other, i) != to) continue;
        Corners rest;
        for (std::size_t k = 1; k + 1 < other.size(); ++k) rest.push_back(other[(i + k) % other.size()]);
        if (bend(before(piece, side), from, rest.front()) < 0 || bend(rest.back(), to, after(piece, side + 1)) < 0)
            return false;
        piece.insert(piece.begin() + static_cast<std::ptrdiff_t>(side) + 1, rest.begin(), rest.end());
        return true;
    }
    return false;
}

}  // namespace

Corners tidy_outline(std::span<const Vec2> points) {
    Corners corners(points.begin(), points.end());
    drop_flat_corners(corners);
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) area += bend(corners[0], corners[i - 1], corners[i]);
    if (area < 0) std::ranges::reverse(corners);
    return corners;
}

bool crosses_itself(std::span<const Vec2> outline) {
    const auto parts = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return bend(a, b, c) * bend(a, b, d) < 0; };
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        for (std::size_t j = i + 2; j < outline.size(); ++j) {
            const Vec2 end = outline[(j + 1) % outline.size()];
            if (parts(outline[i], outline[i + 1], outline[j], end) &&
                parts(outline[j], end, outline[i], outline[i + 1]))
                return true;
        }
    }
    return false;
}

std::vector<Corners> split_outline(Corners outline) {
    std::vector<Corners> pieces;
    while (outline.size() >= 3) {
        const std::optional<std::size_t> ear = best_ear(outline);
        if (!ear) {
            const std::size_t left = outline.size();
            drop_flat_corners(outline);
            if (outline.size() == left) return {};
            continue;
        }
        Corners piece{before(outline, *ear), outline[*ear], after(outline, *ear)};
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(*ear));
        for (std::size_t side = 3; side-- > 0;) {
            const auto taken =
                std::ranges::find_if(pieces, [&](const Corners& other) { return absorb(piece, side, other); });
            if (taken != pieces.end()) pieces.erase(taken);
        }
        pieces.push_back(std::move(piece));
    }
    for (Corners& piece : pieces) drop_flat_corners(piece);
    std::erase_if(pieces, [](const Corners& piece) { return piece.size() < 3; });
    return pieces;
}

}  // namespace rondo::detail
