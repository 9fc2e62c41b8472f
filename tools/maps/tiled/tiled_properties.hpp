#pragma once

#include <map>

#include "maps/tiled/tiled_projects.hpp"

namespace rondo::cook::maps {

/// Reads the custom properties of one map's things, as records. References to objects lead into that map.
class TiledProperties {
public:
    explicit TiledProperties(MapBuilder& map) : map_(map), projects_(map.context.import) {}

    /// The members of a class that is used as "object", "tile", "layer" or "map"; none if no project has it.
    [[nodiscard]] Document defaults(std::string_view name, std::string_view use) { return copy(class_of(name, use)); }
    /// A thing's properties, laid over `inherited`.
    [[nodiscard]] Document read(const Node& properties, Document inherited);

private:
    struct Class {
        std::map<std::string_view, Node> members{};
        Document defaults{Document::Kind::record};
        std::uint64_t bytes = 0;  // that `defaults` take
    };

    [[nodiscard]] const Class& class_of(std::string_view name, std::string_view use);
    [[nodiscard]] Class read_class(const Node& definition);
    [[nodiscard]] Document copy(const Class& type);
    [[nodiscard]] Document value_of(const Node& declaration, const Node& value);
    [[nodiscard]] Document class_value(const Node& declaration, const Node& value);

    MapBuilder& map_;
    TiledProjects projects_;
    std::map<std::pair<std::string_view, std::string_view>, Class> classes_;  // by name and use
    Class unknown_;
    int open_classes_ = 0;
    Budget copied_{map_.context.import.source(), "bytes of its classes' default values", 1 << 29};
};

}  // namespace rondo::cook::maps
