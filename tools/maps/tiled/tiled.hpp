#pragma once

#include <deque>
#include <map>

#include "maps/map_builder.hpp"
#include "maps/tiled/tiled_properties.hpp"

// Tiled's files, XML and JSON alike.
namespace rondo::cook::maps {

/// The largest XML file, and all that a map may total with its tilesets and templates. JSON counts double.
inline constexpr std::uint64_t max_tiled_size = std::uint64_t{32} << 20;

/// "map", "tileset" or "template"; or empty if the document is none of Tiled's.
[[nodiscard]] std::string_view tiled_kind(const Document& document);

/// The documents of a source and of the files that it refers to, each parsed once.
class TiledFiles {
public:
    explicit TiledFiles(Import& import) : import_(import) {}

    /// The root of a file, which must be of this kind if one is given.
    [[nodiscard]] Node open(const Source& file, std::string_view kind);
    /// Likewise, of the file that a field names.
    [[nodiscard]] Node follow(const Node& reference, std::string_view kind);

    /// Whether the file that a collision shape names is there. If not, the user is told.
    [[nodiscard]] bool finds(const Node& reference);

private:
    [[nodiscard]] const Expected<Source>& resolve(const Node& reference);

    Import& import_;
    std::map<std::string, std::pair<Source, Document>> parsed_;
    std::map<std::pair<std::string, std::string>, Expected<Source>> resolved_;
    Budget size_{import_.source(), "bytes with its tilesets and templates (JSON counts double)", max_tiled_size};
};

/// A thing's class, which some versions call its type.
[[nodiscard]] std::string_view tiled_class(const Node& thing);
/// The picture of a tileset, a tile or an image layer; null if it has none.
[[nodiscard]] const Sprite* tiled_picture(ImportContext& context, const Node& thing);

/// The shape, place and text of an object whose fields are in `own`, or else in `base`. `to_map` takes the editor's
/// positions to the map's. An object that shows a tile is left to the caller.
[[nodiscard]] MapObject tiled_shape(const Node& own, const Node& base, const detail::Affine& to_map);
/// What takes the positions of objects to the screen, in a layout of this orientation.
[[nodiscard]] detail::Affine tiled_projection(const MapLayout& layout);

/// Makes a map's tiles from its tilesets, as they are first used.
class TiledTiles {
public:
    /// One tileset.
    struct Set {
        Node node;
        std::map<std::uint32_t, Node> described{};
        std::map<std::uint32_t, std::uint32_t> cells{};  ///< Of the tiles made so far.
        const Sprite* picture = nullptr;
    };
    /// The tilesets of a map or a template, by their first global ids.
    using Table = std::map<std::uint32_t, Set*>;
    /// A tile that a global id named.
    struct Found {
        std::uint32_t cell;  ///< With the id's flags.
        const Set* set;
        std::uint32_t id;
    };

    TiledTiles(MapBuilder& builder, TiledFiles& files, TiledProperties& properties, const MapLayout& layout)
        : builder_(builder), files_(files), properties_(properties), layout_(layout) {}

    /// Adds an embedded or external tileset to a table.
    void add(Table& table, const Node& entry);
    /// The tile with a global id, which is not empty. `file` is where the id was read.
    [[nodiscard]] Found find(const Table& table, std::uint32_t global_id, const Source& file);
    /// A tile's own description, which may be absent.
    [[nodiscard]] static Node description(const Set& set, std::uint32_t id);
    /// A tile's own properties, laid over `inherited`.
    [[nodiscard]] Document properties(const Set& set, std::uint32_t id, Document inherited) const;
    /// Where a tile's picture goes to fill `area`, with its tileset's offset.
    [[nodiscard]] static Rect fitted(const Set& set, Vec2 picture, Rect area);
    /// Gives the tiles their animations, once all are made.
    void animate();

private:
    std::uint32_t cell_of(Set& set, std::uint32_t id);
    void cut(Set& set, MapTile& tile);
    [[nodiscard]] std::vector<CollisionShape> shapes(const Set& set, const MapTile& tile);

    MapBuilder& builder_;
    TiledFiles& files_;
    TiledProperties& properties_;
    MapLayout layout_;
    std::map<const Document*, Set> sets_;
    std::deque<std::pair<Set*, std::uint32_t>> animated_;
};

/// Adds the map at `root` to the pak, with its facts.
void import_tiled_map(ImportContext& context, TiledFiles& files, const Node& root);

}  // namespace rondo::cook::maps
