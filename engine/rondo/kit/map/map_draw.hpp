#pragma once

#include <optional>
#include <string_view>

#include <rondo/base/time/duration.hpp>
#include <rondo/kit/map/map_edits.hpp>

namespace rondo {

class Canvas;

/// Which of a map's tile and text objects are drawn with it.
enum class MapDrawObjects : std::uint8_t {
    scenery,  ///< Those with no type, and walls. The others are the game's to spawn and draw.
    all,
    none,
};

/// How `draw_map` draws.
struct MapDrawOptions {
    std::string_view only{};    ///< The one layer or group to draw, even if the editor hides it.
    std::string_view around{};  ///< The layer that the game's things are in. Those behind go on the drawing layer
                                ///< beneath the current one, and those in front on the one above.
    bool y_sort = false;        ///< The tiles and objects of that layer, or of `only`, are y-sorted by their bases.
    MapDrawObjects objects = MapDrawObjects::scenery;  ///< Which objects.
    bool backdrop = true;                ///< Whether the map's colour, and an LDtk level's picture, lie behind it.
    bool parallax = true;                ///< Whether layers scroll at their own speeds.
    Color tint{};                        ///< Multiplies each pixel, alpha included.
    std::optional<Sampling> sampling{};  ///< In place of the current sampling.
    std::optional<Duration> time{};      ///< For animated tiles, in place of the scene's clock.
    const MapEdits* edits = nullptr;     ///< The tiles that the game has changed.
};

/// A map's visible layers, a unit for each pixel. Its cost depends on the tiles in view, and on the number of objects.
void draw_map(Canvas& c, const TileMap& map, const MapDrawOptions& options = {});
/// Likewise, by name. A missing map ends the program, as missing data does.
void draw_map(Canvas& c, HashedName map, const MapDrawOptions& options = {});

/// The tile or text of an object as the editor shows it, but centred on `pos`: for what the game has spawned from it.
/// The options' angle, scale, tint and flips add to the object's own; `origin`, `source` and `size` are not used.
void draw_object(Canvas& c, const TileMap& map, const MapObject& object, Vec2 pos, const SpriteOptions& options = {});

}  // namespace rondo
