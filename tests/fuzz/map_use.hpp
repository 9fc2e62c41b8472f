#pragma once

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/map/map_draw.hpp>

namespace test {

/// Does with a map what a game would.
inline void use_map(const rondo::TileMap& map) {
    using namespace rondo;
    static const Catalog assets;
    const detail::ActionMap actions;
    const detail::SharedState shared;
    DrawList list;
    list.begin({16, 16}, {.view = {0, 0, 16, 16}}, colors::clear);
    Canvas canvas({list, assets, actions, shared}, {});
    draw_map(canvas, map, {.objects = MapDrawObjects::all, .time = 1_s});
    for (const MapLayer& layer : map.layers) static_cast<void>(map.tile(layer, layer.layout.cell_at({1, 1})));
    for (const MapObject& object : map.objects()) static_cast<void>(object.properties.read<MapLink>().has_value());
}

}  // namespace test
