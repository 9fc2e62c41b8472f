#include "maps/collision/collision_shape.hpp"

#include <algorithm>

namespace rondo::cook::maps {

std::optional<CollisionShape> CollisionShape::of(const MapObject& object) {
    if (object.shape == MapShape::point || object.shape == MapShape::text) return {};
    if (object.shape == MapShape::polygon) return CollisionShape{Kind::polygon, object.points};
    if (object.shape == MapShape::polyline) return CollisionShape{Kind::line, object.points};
    if (object.size == Vec2{}) return {};
    const Kind round = object.shape == MapShape::ellipse ? Kind::ellipse : Kind::capsule;
    const CollisionShape square{object.shape == MapShape::box || object.shape == MapShape::tile ? Kind::polygon : round,
                                {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}}};
    return square.moved(detail::Affine::of(object.pos, object.angle, object.size));
}

CollisionShape CollisionShape::of(TileShape shape) {
    const Vec2 heights = side_heights(shape);
    return {Kind::polygon, {{0, 1 - heights.x}, {1, 1 - heights.y}, {1, 1}, {0, 1}}, shape == TileShape::one_way};
}

CollisionShape CollisionShape::moved(const detail::Affine& map) const {
    CollisionShape copy = *this;
    for (Vec2& point : copy.points) point = map(point);
    return copy;
}

Rect box_around(std::span<const Vec2> points) {
    if (points.empty()) return {};
    Vec2 low = points[0];
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return Rect::between(low, high);
}

detail::Affine tile_to_cell(const MapLayout& layout, Rect place, std::uint32_t cell) {
    const bool transposed = (cell & tile_transpose) != 0;
    const Vec2 flips{(cell & tile_flip_x) != 0 ? -1.0f : 1, (cell & tile_flip_y) != 0 ? -1.0f : 1};
    detail::Affine about_middle = detail::Affine::of(place.center(), 0, place.size() * flips);
    if (layout.orientation == MapOrientation::hexagonal) {
        const float angle = (transposed ? 60_deg : 0) + ((cell & detail::map_cell_hex_turn) != 0 ? 120_deg : 0);
        about_middle = detail::Affine::of(place.center(), angle, place.size() * flips);
    } else if (transposed) {
        about_middle = {{0, place.w * flips.y}, {place.h * flips.x, 0}, place.at({0, 1}) + Vec2{place.h, -place.w} / 2};
    }
    return about_middle * detail::Affine{.origin = {-0.5f, -0.5f}};
}

std::vector<CollisionShape> shapes_for(std::optional<TileShape> mark, std::span<const CollisionShape> drawn,
                                       const std::optional<CollisionShape>& whole, const detail::Affine& drawn_to_map,
                                       const detail::Affine& slope_to_map) {
    std::vector<CollisionShape> shapes;
    if (mark == TileShape::empty) return shapes;
    if (mark >= TileShape::slope_up) return {CollisionShape::of(*mark).moved(slope_to_map)};
    shapes.reserve(drawn.size());
    for (const CollisionShape& shape : drawn) shapes.push_back(shape.moved(drawn_to_map));
    if (drawn.empty() && mark && whole) shapes.push_back(*whole);
    for (CollisionShape& shape : shapes) shape.one_way = shape.one_way || mark == TileShape::one_way;
    return shapes;
}

}  // namespace rondo::cook::maps
