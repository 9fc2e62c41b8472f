#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <rondo/physics/collision/tile_grid.hpp>

namespace rondo {

/// How a walker crosses a grid. It stands only in empty cells, and is at most one cell wide.
struct PathOptions {
    bool diagonal = true;  ///< Whether it steps diagonally, where both cells beside the step are open.
    /// What entering each cell costs, by `TileGrid::index_of`; 0 closes the cell. Left empty, each costs 1.
    std::span<const std::uint8_t> costs{};
};

/// A cheapest way between two cells, both included, by A*; empty if there is none. Ties fall the same way everywhere.
[[nodiscard]] std::vector<Vec2i> find_path(const TileGrid& grid, Vec2i from, Vec2i to, const PathOptions& options = {});

/// The way to the nearest goal from every cell at once, for a crowd. A plain value of 5 bytes a cell.
class FlowField {
public:
    /// Leads nowhere.
    FlowField() = default;
    /// Searches the whole grid, so make it again only when a goal changes cell. Goals that are not open are left out.
    FlowField(const TileGrid& grid, const std::vector<Vec2i>& goals, const PathOptions& options = {});
    /// The same for one goal.
    FlowField(const TileGrid& grid, Vec2i goal, const PathOptions& options = {})
        : FlowField(grid, std::vector{goal}, options) {}

    /// The unit vector from a point to the middle of its next cell; zero in a goal, and where no way leads to one.
    [[nodiscard]] Vec2 direction(Vec2 point) const;
    /// The cell to step to; the same cell in a goal, and where no way leads to one.
    [[nodiscard]] Vec2i next(Vec2i cell) const;
    /// The cost of the way, in straight steps of cost 1; nothing where there is none.
    [[nodiscard]] std::optional<float> cost(Vec2i cell) const;

    void reflect(auto& field) {
        field("size", size_);
        field("first_cell", first_cell_);
        field("steps", steps_);
        field("costs", costs_);
    }

private:
    [[nodiscard]] std::optional<std::size_t> index_of(Vec2i cell) const;

    Vec2i size_{};
    Rect first_cell_{};
    std::vector<std::uint8_t> steps_;
    std::vector<float> costs_;  // negative where there is no way
};

}  // namespace rondo
