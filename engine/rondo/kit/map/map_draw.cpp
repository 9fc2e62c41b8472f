#include <rondo/draw/canvas.hpp>
#include <rondo/kit/map/map_draw.hpp>
#include <rondo/kit/map/map_painter.hpp>

namespace rondo {
namespace {

bool lies_in(const TileMap& map, const MapLayer& layer, const MapLayer* whole) {
    const MapLayer* part = &layer;
    while (part != whole && part->group >= 0) part = &map.layers[part->group];
    return part == whole;
}

void draw_contents(const detail::MapPainter& painter, const MapLayer& layer, const MapDrawOptions& options) {
    const MapDrawObjects objects = options.objects;
    painter.cells(layer, options.edits);
    if (layer.kind == MapLayerKind::image) painter.image(layer);
    if (objects == MapDrawObjects::none) return;
    const Rect view = painter.painter.visible();
    for (const MapObject& object : layer.objects) {
        if (!object.visible || !(object.scenery || objects == MapDrawObjects::all)) continue;
        const Rect place = detail::unsealed(object.look).place;
        const float reach = std::abs(place.x) + std::abs(place.y) + place.w + place.h + object.size.x + object.size.y;
        if (view.grown(reach).contains(object.pos)) painter.object(object, object.pos);
    }
}

void draw_scrolled(const detail::MapPainter& painter, const MapLayer& layer, const MapDrawOptions& options) {
    if (!options.parallax || layer.parallax == Vec2{1, 1}) return draw_contents(painter, layer, options);
    Painter& c = painter.painter;
    const detail::MapLayerLook& look = detail::unsealed(layer.look);
    const Vec2 shift = (c.visible().center() - look.parallax_origin) * (Vec2{1, 1} - layer.parallax);
    // A camera that snaps would round the shift to whole units, and the layer would shake as the camera glides.
    constexpr float fine = 256;
    const auto magnified = c.transform({}, {.scale = 1 / fine});
    const auto shifted = c.transform(shift * fine, {.scale = fine * look.parallax_scale});
    draw_contents(painter, layer, options);
}

}  // namespace

void draw_map(Canvas& c, const TileMap& map, const MapDrawOptions& options) {
    const MapLayer* only = options.only.empty() ? nullptr : &map.layer(options.only);
    const MapLayer* around = options.around.empty() ? nullptr : &map.layer(options.around);
    RONDO_ASSERT(!options.y_sort || around != nullptr || only != nullptr,
                 "draw_map() y-sorts one layer or group; name it in .around or .only");
    if (only == nullptr && options.backdrop && map.background.a > 0) {
        c.rect(map.bounds.cropped(c.visible().grown(1)), {.color = detail::tinted(map.background, options.tint),
                                                          .layer = c.layer() - (around != nullptr ? 1 : 0)});
    }
    for (const MapLayer& layer : map.layers) {
        if (only != nullptr && !lies_in(map, layer, only)) continue;
        // A hidden group has hidden all that is in it, so to ask for the group is to ask for all of that.
        if (!layer.visible && (only == nullptr || only->visible)) continue;
        const bool among = lies_in(map, layer, around != nullptr ? around : only);
        const int step = around == nullptr || among ? 0 : &layer < around ? -1 : 1;
        const detail::MapLayerLook& look = detail::unsealed(layer.look);
        const detail::MapPainter painter{c,
                                         map,
                                         options.time.value_or(c.time()),
                                         {.tint = detail::tinted(layer.tint, options.tint),
                                          .layer = c.layer() + step,
                                          .blend = look.blend,
                                          .y_sort = options.y_sort && among && layer.kind != MapLayerKind::image,
                                          .sampling = options.sampling}};
        if (!look.backdrop) {
            draw_scrolled(painter, layer, options);
        } else if (options.backdrop) {
            const auto inside = c.clip(map.bounds);
            painter.image(layer);
        }
    }
}

void draw_map(Canvas& c, HashedName map, const MapDrawOptions& options) {
    draw_map(c, c.assets.data<TileMap>(map), options);
}

void draw_object(Canvas& c, const TileMap& map, const MapObject& object, Vec2 pos, const SpriteOptions& options) {
    detail::MapPainter{c, map, c.time(), options}.object(object, pos);
}

}  // namespace rondo
