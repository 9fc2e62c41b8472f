#include <algorithm>
#include <cstring>

#include <rondo/physics/rigid/body_form.hpp>
#include <rondo/physics/rigid/split_outline.hpp>

namespace rondo {
namespace {

constexpr std::size_t most_outline_points = 1024;
constexpr std::size_t most_shape_pieces = 1 << 16;

bool fits_a_shape(std::span<const Vec2> points, float radius) {
    const auto fits = [](Vec2 p) { return std::fabs(p.x) + std::fabs(p.y) <= 2 * detail::largest_shape; };
    return radius >= 0 && radius <= detail::largest_shape && std::ranges::all_of(points, fits);
}

bool is_sound(const detail::ShapePiece& piece) {
    const detail::Convex& convex = piece.convex;
    if (convex.count - 1 >= detail::Convex::most_points || !fits_a_shape(convex.points, convex.radius)) return false;
    if (!(piece.weight >= 0 && piece.weight <= 1e9f)) return false;
    for (std::uint32_t i = 0; convex.count > 1 && i < convex.count; ++i) {
        if (!(std::fabs(convex.normals[i].length_squared() - 1) < 0.01f)) return false;
    }
    const detail::ShapePiece remade =
        detail::piece_of(detail::convex_of(std::span(convex.points).first(convex.count), convex.radius));
    return remade.convex.normals == convex.normals && remade.centroid == piece.centroid &&
           remade.thickness == piece.thickness;
}

}  // namespace

RigidShape RigidShape::failed(Problem problem) {
    RigidShape shape;
    shape.digest_ = problem;
    return shape;
}

void RigidShape::add(const detail::ShapePiece& piece) {
    pieces_.push_back(piece);
    digest_ = detail::chained(digest_, detail::digest_of<sizeof piece>(&piece)) | 128;
}

void RigidShape::copy(const RigidShape& other) {
    pieces_ = other.pieces_;
    digest_ = other.digest_;
}

RigidShape RigidShape::circle(float radius, Vec2 center) { return capsule(center, center, radius); }

RigidShape RigidShape::capsule(Vec2 from, Vec2 to, float radius) { return chain({from, to}, radius); }

RigidShape RigidShape::box(Vec2 size, Vec2 center, float angle, float radius) {
    if (!(size.x >= 0 && size.y >= 0 && std::fabs(angle) < 1e6f)) return failed(bad_number);
    const detail::Convex upright = detail::convex_of(size / 2, radius);
    const detail::Convex box = detail::placed(upright, {center, direction(angle)});
    if (box.count < 3) return capsule(box.points[0], box.points[box.count - 1], radius);
    return polygon(std::span(box.points).first(4), radius);
}

RigidShape RigidShape::polygon(std::span<const Vec2> points, float radius) {
    if (points.size() < 3) return failed(few_points);
    if (points.size() > most_outline_points) return failed(too_large);
    if (!fits_a_shape(points, radius)) return failed(bad_number);
    std::vector<Vec2> outline = detail::tidy_outline(points);
    if (outline.size() < 3) return failed(no_area);
    if (detail::crosses_itself(outline)) return failed(crosses_itself);

    RigidShape shape;
    for (const std::vector<Vec2>& corners : detail::split_outline(std::move(outline)))
        shape.add(detail::piece_of(detail::convex_of(corners, radius)));
    return shape.empty() ? failed(crosses_itself) : shape;
}

RigidShape RigidShape::chain(std::span<const Vec2> points, float radius) {
    if (points.size() < 2) return failed(few_points);
    if (points.size() > most_shape_pieces) return failed(too_large);
    if (!fits_a_shape(points, radius)) return failed(bad_number);
    RigidShape shape;
    Vec2 from = points[0];
    for (const Vec2 to : points) {
        if (distance(from, to) < contact_skin) continue;
        shape.add(detail::piece_of(detail::convex_of(std::array{from, to}, radius)));
        from = to;
    }
    if (shape.empty() && radius > 0) shape.add(detail::piece_of(detail::convex_of(points.first(1), radius)));
    return shape.empty() ? failed(no_area) : shape;
}

RigidShape RigidShape::denser(float factor) const {
    if (pieces_.empty()) return *this;
    RigidShape shape;
    for (detail::ShapePiece piece : pieces_) {
        piece.weight *= factor;
        if (!(piece.weight >= 0 && piece.weight <= 1e9f)) return failed(bad_number);
        shape.add(piece);
    }
    return shape;
}

RigidShape& RigidShape::operator+=(const RigidShape& other) {
    if (!problem().empty()) return *this;
    if (!other.problem().empty()) return *this = other;
    const std::size_t count = other.pieces_.size();
    if (pieces_.size() + count > most_shape_pieces) return *this = failed(too_large);
    for (std::size_t i = 0; i < count; ++i) add(detail::ShapePiece(other.pieces_[i]));  // `other` may be this
    return *this;
}

std::string_view RigidShape::problem() const {
    static constexpr std::array<std::string_view, problems> texts{
        "",
        "its shape has a NaN, a negative size or a number over 10 million; check what the shape is made from",
        "its shape has too few points; give a polygon 3 or more, and a chain 2",
        "its shape has no area or length; move its points apart, or give it a radius",
        "its polygon crosses itself; list the points in order round the outline",
        "its shape is too large; keep a polygon to 1,024 points, and a shape to 65,536 pieces"};
    return digest_ < problems ? texts[static_cast<std::size_t>(digest_)] : "";
}

bool RigidShape::well_formed() const {
    if (pieces_.empty()) return digest_ < problems;
    RigidShape remade;
    for (const detail::ShapePiece& piece : pieces_) remade.add(piece);
    return pieces_.size() <= most_shape_pieces && remade.digest_ == digest_ && std::ranges::all_of(pieces_, is_sound);
}

}  // namespace rondo
