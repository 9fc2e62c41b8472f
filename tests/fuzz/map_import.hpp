#pragma once

#include <rondo/render/png.hpp>

#include "map_use.hpp"
#include "maps/importer.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// Where `import_map` puts its files.
inline const TempDir& map_folder() {
    static const TempDir folder;
    return folder;
}

/// Imports a file that lies beside "t.png", and uses each map that comes of it.
inline void import_map(const rondo::cook::Importer& importer, const char* file, rondo::ByteView contents) {
    using namespace rondo;
    const TempDir& folder = map_folder();
    static const std::string picture =
        folder.write("t.png", text_of(render::encode_png({{8, 8}, std::vector(64, colors::red)})));
    folder.write(file, text_of(contents));
    const std::array importers{&importer};
    const cook::Products products =
        cook::import_with(importers, cook::Source::under(folder.path(), file), {.root = folder.path()});
    for (const cook::Products::Entry& entry : products.entries) {
        if (entry.kind != detail::map_kind) continue;
        const Expected<TileMap> map = detail::decode_map(entry.bytes);
        RONDO_ASSERT(map, "the cooker wrote a map that a game cannot read");
        use_map(*map);
    }
}

}  // namespace test
