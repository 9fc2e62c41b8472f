#pragma once

#include <map>

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {

/// What the levels of an LDtk project refer to.
struct LdtkProject {
    /// One tileset, with what it says of each tile.
    struct Tileset {
        Node node;
        std::map<int, std::vector<std::string>> tags{};
        std::map<int, std::string_view> data{};
    };

    Node root;
    std::map<int, Tileset> tilesets{};  ///< By uid, as the next two are.
    std::map<int, Node> layers{};
    std::map<int, Node> entities{};
    std::map<std::string_view, std::string> levels{};  ///< The names of their maps, by iid.

    /// The tileset that a field names.
    [[nodiscard]] const Tileset& tileset(const Node& uid) const;
    /// Its picture; null for the editor's own icons, which have no file.
    [[nodiscard]] const Sprite* picture(ImportContext& context, const Tileset& tileset) const;
    /// The definition that a field names, among `layers` or `entities`.
    [[nodiscard]] static const Node& definition(const std::map<int, Node>& all, const Node& uid);
};

/// What `rondo info` counts, in a level or in all of them.
struct LdtkCounts {
    std::int64_t tiles = 0;
    std::int64_t flipped_tiles = 0;
    std::int64_t intgrid_cells = 0;
    std::int64_t entities = 0;
};

/// The fields of a level or an entity as a record. Points are the centres of cells in `layout`.
[[nodiscard]] Document ldtk_fields(ImportContext& context, const LdtkProject& project, const Node& fields,
                                   const MapLayout& layout);
/// An entity as an object, with its fields.
[[nodiscard]] MapObject ldtk_entity(MapBuilder& builder, const LdtkProject& project, const Node& entity,
                                    const MapLayout& layout, const Document& fields);
/// Fills a map from a level.
[[nodiscard]] LdtkCounts read_ldtk_level(MapBuilder& builder, const LdtkProject& project, const Node& level);
/// The document of a project or of a level's own file.
[[nodiscard]] Document parse_ldtk(Import& import, const Source& file);
/// Adds each level of the project to the pak, and each world, with its facts.
void import_ldtk_project(ImportContext& context, const Node& root);

}  // namespace rondo::cook::maps
