#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <rondo/base/math/vec2.hpp>

namespace rondo {

namespace detail {
/// A point, a line or a convex polygon, with a radius all round it.
struct Convex {
    static constexpr std::uint32_t most_points = 8;

    std::array<Vec2, most_points> points{};   ///< Clockwise.
    std::array<Vec2, most_points> normals{};  ///< Out of the edge that starts at each point.
    std::uint32_t count = 0;
    float radius = 0;
};

/// One convex part of a `RigidShape`.
struct ShapePiece {
    Convex convex{};
    Vec2 centroid{};
    float thickness = 0;  ///< From its centroid to its nearest side.
    float weight = 1;     ///< Its share of the body's density.
};
}  // namespace detail

/// The outline of a `RigidBody`, about the body's `pos`: one or more convex pieces. `a + b` joins two.
///
/// A bad outline stops nothing. It has a `problem`, which is logged once when a body that has it is left out of a step.
class RigidShape {
public:
    RigidShape() = default;
    RigidShape(const RigidShape&) = default;
    RigidShape(RigidShape&& other) noexcept { *this = std::move(other); }
    /// Costs nothing if they are equal, as they are in most snapshots.
    RigidShape& operator=(const RigidShape& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        if (digest_ != other.digest_) copy(other);
        return *this;
    }
    RigidShape& operator=(RigidShape&& other) noexcept {
        pieces_.swap(other.pieces_);
        std::swap(digest_, other.digest_);
        return *this;
    }
    ~RigidShape() = default;

    [[nodiscard]] static RigidShape circle(float radius, Vec2 center = {});
    /// The radius is added all round it.
    [[nodiscard]] static RigidShape box(Vec2 size, Vec2 center = {}, float angle = 0, float radius = 0);
    /// All that lies within `radius` of a line.
    [[nodiscard]] static RigidShape capsule(Vec2 from, Vec2 to, float radius);
    /// A line that is solid from both sides. It has no mass.
    [[nodiscard]] static RigidShape segment(Vec2 from, Vec2 to) { return capsule(from, to, 0); }
    /// A filled outline of up to 1,024 points in either order, convex or not. The radius is added all round it.
    [[nodiscard]] static RigidShape polygon(std::span<const Vec2> points, float radius = 0);
    [[nodiscard]] static RigidShape polygon(std::initializer_list<Vec2> points, float radius = 0) {
        return polygon(std::span(points), radius);
    }
    /// Segments from each point to the next, for ground. Repeat the first point to close it.
    [[nodiscard]] static RigidShape chain(std::span<const Vec2> points, float radius = 0);
    [[nodiscard]] static RigidShape chain(std::initializer_list<Vec2> points, float radius = 0) {
        return chain(std::span(points), radius);
    }

    /// The same, `factor` times as dense: the head of a hammer.
    [[nodiscard]] RigidShape denser(float factor) const;
    RigidShape& operator+=(const RigidShape& other);
    friend RigidShape operator+(RigidShape a, const RigidShape& b) { return a += b; }

    /// What is wrong with it and the remedy, or nothing.
    [[nodiscard]] std::string_view problem() const;
    /// Whether it is the default shape, which leaves a body its `radius` and `size`.
    [[nodiscard]] bool empty() const { return digest_ == 0; }
    /// The convex pieces that it was split into.
    [[nodiscard]] std::span<const detail::ShapePiece> pieces() const { return pieces_; }
    /// A number that is equal for equal shapes.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }

    /// Whether what a save held makes a shape.
    [[nodiscard]] bool well_formed() const;
    void reflect(auto& field) {
        field("pieces", pieces_);
        field("digest", digest_);
    }

private:
    // A shape that has a problem has no pieces, and one of these for its digest.
    enum Problem : std::uint8_t { none, bad_number, few_points, no_area, crosses_itself, too_large, problems };

    [[nodiscard]] static RigidShape failed(Problem problem);
    void add(const detail::ShapePiece& piece);
    void copy(const RigidShape& other);

    std::vector<detail::ShapePiece> pieces_;
    std::uint64_t digest_ = 0;
};

}  // namespace rondo
