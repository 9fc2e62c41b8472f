#include <rondo/kit/map/map_draw.hpp>

#include "rondo/preview.hpp"

namespace rondo::tool {

Expected<Preview> preview_map(const cook::Products& products, const Catalog& assets, const PreviewChoice& choice) {
    const Expected<const detail::Document*> level = chosen_level(products, choice);
    if (!level) return fail(level.error());
    const auto found =
        assets.find_data<TileMap>(*level != nullptr ? (*level)->find("name")->text : products.source.name);
    if (!found) return fail(found.error());
    const TileMap* map = *found;
    const Rect area = map->exported;
    constexpr float longest = 8192;
    if (area.empty() || area.w > longest || area.h > longest) {
        return fail("is {}x{} pixels, and a preview may be 1 to {} on a side; see it in a game", area.w, area.h,
                    longest);
    }
    // What the editors' own pictures show.
    return Preview{{static_cast<int>(area.w), static_cast<int>(area.h)}, [map, area](Canvas& c) {
                       const auto placed = c.transform(-area.min());
                       draw_map(c, *map, {.objects = MapDrawObjects::none, .backdrop = false, .parallax = false});
                   }};
}

}  // namespace rondo::tool
