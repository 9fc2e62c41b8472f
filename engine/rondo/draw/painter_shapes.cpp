#include <algorithm>
#include <numeric>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/painter.hpp>

namespace rondo {
namespace {

using detail::Cut;
using detail::Quad;
using detail::QuadKind;

constexpr Cut untextured{.page = Cut::plain};

// A polygon's corners, with its sense made clockwise.
class Outline {
public:
    // Keeps in `corners` the indices of those points that differ from the one before.
    Outline(std::span<const Vec2> points, std::vector<std::uint32_t>& corners) : points_(points), corners_(corners) {
        corners.clear();
        float area = 0;
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            const Vec2 next = points[(i + 1) % points.size()];
            if (next != points[i]) corners.push_back(i);
            area += cross(points[i] - points[0], next - points[0]);
        }
        if (area < 0) std::ranges::reverse(corners);
        count_ = corners.size();
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Vec2 operator[](std::size_t i) const { return points_[corners_[i % size()]]; }

    // Where corner `i` goes when each edge moves inwards by `depth`. A very sharp corner is held back.
    [[nodiscard]] Vec2 inset(std::size_t i, float depth) const {
        const Vec2 here = (*this)[i];
        const Vec2 a = (here - (*this)[i + size() - 1]).normalized().perpendicular();
        const Vec2 b = ((*this)[i + 1] - here).normalized().perpendicular();
        return here + (a + b) * (depth / std::max(1 + dot(a, b), 0.02f));
    }

    // Cuts off ears until nothing is left. `ring` follows the corners in their vector, so that nothing is allocated.
    void triangulate(auto emit) {
        const std::size_t count = size();
        std::size_t left = count;
        const auto ring = [&](std::size_t i) -> std::uint32_t& { return corners_[count + i % left]; };
        const auto at = [&](std::size_t i) { return points_[corners_[ring(i)]]; };
        const auto is_ear = [&](std::size_t i) {
            const Vec2 a = at(i), b = at(i + 1), c = at(i + 2);
            if (cross(b - a, c - b) < 0) return false;
            for (std::size_t other = i + 3; other < i + left; ++other) {
                const Vec2 p = at(other);
                if (cross(b - a, p - a) > 0 && cross(c - b, p - b) > 0 && cross(a - c, p - c) >= 0) return false;
            }
            return true;
        };
        corners_.resize(2 * count);
        std::iota(corners_.begin() + static_cast<std::ptrdiff_t>(count), corners_.end(), 0U);
        for (std::size_t i = 0, tried = 0; left >= 3; i %= left) {
            // One that crosses itself may have no ear. It is cut anyway, so that this ends.
            if (!is_ear(i) && ++tried < left) {
                ++i;
                continue;
            }
            emit(ring(i), ring(i + 1), ring(i + 2));
            corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(count + (i + 1) % left));
            --left;
            tried = 0;
        }
    }

private:
    std::span<const Vec2> points_;
    std::vector<std::uint32_t>& corners_;
    std::size_t count_ = 0;
};

}  // namespace

void Painter::box(Vec2 center, Vec2 size, const detail::ShapeRow& row, Color color, std::uint64_t bits,
                  BlendMode blend) {
    if (!(size.x > 0 && size.y > 0)) return;
    add(center, size / 2, 0, color, placed(bits, center) | Quad::bits_of(QuadKind::shape, drawing_.add_row(row)),
        blend);
}

void Painter::rect(Rect area, const RectOptions& options) {
    const Vec2 along = options.angle == 0 ? Vec2{1, 0} : direction(options.angle);
    box(area.center(), area.size(), {along, options.corner, options.outline}, options.color,
        bits_for(options.layer, options.blend), options.blend);
}

void Painter::circle(Vec2 center, float radius, const ShapeOptions& options) {
    box(center, {2 * radius, 2 * radius}, {.corner = radius, .outline = options.outline}, options.color,
        bits_for(options.layer, options.blend), options.blend);
}

void Painter::line(Vec2 from, Vec2 to, const LineOptions& options) {
    const float length = distance(from, to);
    const float cap = options.round ? options.width / 2 : 0;
    box((from + to) / 2, {length + 2 * cap, options.width}, {length > 0 ? (to - from) / length : Vec2{1, 0}, cap},
        options.color, bits_for(options.layer, options.blend), options.blend);
}

void Painter::triangle(const Cut& cut, std::span<const MeshVertex, 3> corners, Color tint, std::uint64_t bits,
                       BlendMode blend) {
    const auto first = static_cast<std::uint32_t>(drawing_.rows.size());
    for (const MeshVertex& corner : corners) {
        drawing_.add_row(detail::CornerRow{corner.pos, cut.texels.at(corner.uv), detail::premultiplied(corner.color)});
    }
    add(cut.texels.min(), cut.texels.size(), cut.page, tint, bits | Quad::bits_of(QuadKind::triangle, first), blend);
}

void Painter::mesh(std::span<const MeshVertex> vertices, const MeshOptions& options) {
    RONDO_ASSERT(vertices.size() % 3 == 0, "mesh() was given {} vertices; give three for each triangle",
                 vertices.size());
    const Cut cut = options.sprite.hash == 0 ? untextured : art_.sprites->cuts[art_.sprite_row(options.sprite)];
    const std::uint64_t bits = bits_for(options.layer, options.blend, options.sampling);
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        triangle(cut, vertices.subspan(i).first<3>(), options.tint, bits, options.blend);
    }
}

void Painter::mesh(std::span<const MeshVertex> vertices, std::span<const std::uint16_t> indices,
                   const MeshOptions& options) {
    RONDO_ASSERT(indices.size() % 3 == 0, "mesh() was given {} indices; give three for each triangle", indices.size());
    const Cut cut = options.sprite.hash == 0 ? untextured : art_.sprites->cuts[art_.sprite_row(options.sprite)];
    const std::uint64_t bits = bits_for(options.layer, options.blend, options.sampling);
    const auto vertex = [&](std::size_t i) {
        RONDO_ASSERT(indices[i] < vertices.size(), "mesh() was given the index {}; keep indices below {}", indices[i],
                     vertices.size());
        return vertices[indices[i]];
    };
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        triangle(cut, std::array{vertex(i), vertex(i + 1), vertex(i + 2)}, options.tint, bits, options.blend);
    }
}

void Painter::polygon(std::span<const Vec2> points, const ShapeOptions& options) {
    Outline outline(points, drawing_.scratch);
    if (outline.size() < 3) return;
    const std::uint64_t bits = bits_for(options.layer, options.blend);
    const auto emit = [&](MeshVertex a, MeshVertex b, MeshVertex c) {
        triangle(untextured, std::array{a, b, c}, options.color, bits, options.blend);
    };
    // A strip right round the polygon, between two depths, each with its opacity.
    const auto band = [&](float outer, float outer_opacity, float inner, float inner_opacity) {
        const auto corner = [&](std::size_t i, float depth, float opacity) {
            return MeshVertex{.pos = outline.inset(i, depth), .color = colors::white.faded(opacity)};
        };
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const MeshVertex a = corner(i, outer, outer_opacity);
            const MeshVertex c = corner(i + 1, inner, inner_opacity);
            emit(a, corner(i + 1, outer, outer_opacity), c);
            emit(a, c, corner(i, inner, inner_opacity));
        }
    };

    // Each edge fades out over one pixel.
    const float half = 0.5f / pen_.space.to_pixels.magnification();
    if (options.outline > 0) {
        const float opacity = std::min(options.outline / (2 * half), 1.0f);
        const float solid_from = std::min(half, options.outline - half);
        const float solid_to = std::max(half, options.outline - half);
        band(-half, 0, solid_from, opacity);
        band(solid_from, opacity, solid_to, opacity);
        band(solid_to, opacity, options.outline + half, 0);
        return;
    }
    band(-half, 0, half, 1);
    outline.triangulate([&](std::size_t a, std::size_t b, std::size_t c) {
        emit({outline.inset(a, half)}, {outline.inset(b, half)}, {outline.inset(c, half)});
    });
}

}  // namespace rondo
