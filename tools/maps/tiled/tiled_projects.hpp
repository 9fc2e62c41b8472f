#pragma once

#include <deque>
#include <map>

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {

/// The project files in a map's folder, and in those above it within the assets. They hold its classes.
class TiledProjects {
public:
    explicit TiledProjects(Import& import);
    TiledProjects(const TiledProjects&) = delete;
    TiledProjects& operator=(const TiledProjects&) = delete;

    /// Each project's definition of a class for one use, which is "object", "tile", "layer", "map" or "property".
    [[nodiscard]] std::vector<Node> definitions(std::string_view name, std::string_view use) const;

private:
    void add(Import& import, Source file);

    std::deque<std::pair<Source, Document>> files_;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<Node>> classes_;  // by name and use
    Budget size_;
};

}  // namespace rondo::cook::maps
