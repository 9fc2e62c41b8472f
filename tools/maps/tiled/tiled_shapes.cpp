#include <algorithm>

#include <rondo/base/parse.hpp>

#include "maps/tiled/tiled.hpp"

namespace rondo::cook::maps {
namespace {

std::vector<Vec2> points_in(const Node& list) {
    std::vector<Vec2> points;
    if (!list.is(Document::Kind::text)) {
        for (const Node& point : list.items()) points.push_back({point["x"].real(), point["y"].real()});
        return points;
    }
    const auto coordinate = [&](std::string_view word) {
        const std::optional<double> number = detail::parse_real(word);
        if (!number || std::abs(*number) > max_distance) list.expected("points such as \"0,0 16,8\"");
        return static_cast<float>(*number);
    };
    for (std::string_view rest = trimmed(list.text()); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\n"));
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        points.push_back({coordinate(pair.substr(0, comma)), coordinate(pair.substr(comma + 1))});
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

void read_text(const Node& text, MapObject& object) {
    object.text = text["text"].text();
    detail::MapObjectLook& look = unsealed(object.look);
    look.color = text["color"].color().value_or(colors::black);
    look.text_size = text["pixelsize"].real(16);
    look.wrap = text["wrap"].flag(false);
    look.align = static_cast<TextAlign>(text["halign"].choice({"left", "center", "right", "justify"}) % 3);
    constexpr std::array anchors{TextAnchor::top, TextAnchor::middle, TextAnchor::bottom};
    look.anchor = anchors[text["valign"].choice({"top", "center", "bottom"})];
}

std::optional<MapShape> shape_in(const Node& object) {
    if (object["ellipse"].flag(false)) return MapShape::ellipse;
    if (object["capsule"].flag(false)) return MapShape::capsule;
    if (object["point"].flag(false)) return MapShape::point;
    if (object["polygon"]) return MapShape::polygon;
    if (object["polyline"]) return MapShape::polyline;
    if (object["text"]) return MapShape::text;
    return {};
}

}  // namespace

detail::Affine tiled_projection(const MapLayout& layout) {
    const Vec2 size = layout.cell_size;
    if (layout.orientation == MapOrientation::isometric) {
        // Both of its axes are measured in the cell's height.
        const float half = size.x / size.y / 2;
        return {{half, 0.5f}, {-half, 0.5f}, layout.origin + Vec2{std::floor(size.x / 2), 0}};
    }
    const Vec2 skew = layout.skew;
    return {{1, skew.y / size.x}, {skew.x / size.y, 1}, layout.origin};
}

MapObject tiled_shape(const Node& own, const Node& base, const detail::Affine& to_map) {
    const auto field = [&](std::string_view key) { return own[key].or_else(base[key]); };
    MapObject object{.name = std::string(field("name").text()),
                     .shape = shape_in(own).value_or(shape_in(base).value_or(MapShape::box)),
                     .size = {field("width").real(0), field("height").real(0)},
                     .angle = field("rotation").real(0) * (pi / 180),
                     .pivot = to_map(own.point("x", "y")),
                     .visible = field("visible").flag(true)};
    if (field("gid")) {
        object.shape = MapShape::tile;
        return object;
    }

    // The editor projects an object, and then turns it on the screen about its position.
    const detail::Affine turn = detail::Affine::of(object.pivot, object.angle, {1, 1});
    const detail::Affine slant = object.shape == MapShape::text ? detail::Affine{} : detail::Affine{to_map.x, to_map.y};
    if (object.shape == MapShape::point) object.size = {};
    if (object.shape == MapShape::text) read_text(field("text"), object);
    if (object.shape == MapShape::polygon) object.points = points_in(field("polygon"));
    if (object.shape == MapShape::polyline) object.points = points_in(field("polyline"));
    if (object.shape == MapShape::box && (slant.x.y != 0 || slant.y.x != 0) && object.size != Vec2{}) {
        object.shape = MapShape::polygon;
        object.points = {{}, {object.size.x, 0}, object.size, {0, object.size.y}};
    }
    if (object.points.empty()) {
        object.pos = turn(slant(object.size / 2));
        // How wide and high a projected ellipse is; without a slant, just its size.
        object.size = {(Vec2{slant.x.x, slant.y.x} * object.size).length(),
                       (Vec2{slant.x.y, slant.y.y} * object.size).length()};
        return object;
    }
    for (Vec2& point : object.points) point = turn(slant(point));
    const Rect box = box_around(object.points);
    object.pos = box.center();
    object.size = box.size();
    object.angle = 0;
    return object;
}

}  // namespace rondo::cook::maps
