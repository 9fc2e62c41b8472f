#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <rondo/base/error.hpp>
#include <rondo/physics/paths.hpp>

namespace rondo {
namespace {

// Whole numbers, so that equal ways tie exactly. 99 / 70 is the square root of 2 to five figures.
constexpr std::uint64_t straight = 70;
constexpr std::uint64_t slanted = 99;
constexpr std::uint64_t unreached = (std::uint64_t{1} << 56) - 1;
constexpr std::array<Vec2i, 8> moves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr auto no_move = static_cast<std::uint8_t>(moves.size());

// The cheapest way found to each cell. Pages are made as they are reached, so a short search of a huge grid is cheap.
class NodeTable {
public:
    struct Node {
        std::uint64_t cost : 56 = unreached;
        std::uint64_t step : 8 = no_move;  // the move by which the search came, which a walker takes backwards
    };

    explicit NodeTable(std::size_t cells) : pages_(cells / page_cells + 1) {}

    Node& operator[](std::uint32_t index) {
        std::unique_ptr<Page>& page = pages_[index / page_cells];
        if (!page) page = std::make_unique<Page>();
        return (*page)[index % page_cells];
    }

private:
    static constexpr std::size_t page_cells = 1024;
    using Page = std::array<Node, page_cells>;

    std::vector<std::unique_ptr<Page>> pages_;
};

// Finds the cheapest ways to the goals, outwards from them.
class AStar {
public:
    std::uint32_t cells;
    NodeTable nodes;

    AStar(const TileGrid& grid, const PathOptions& options, std::optional<Vec2i> walker)
        : cells(grid.index_of({0, grid.size().y})), nodes(cells), grid_(grid), options_(options), walker_(walker) {
        // A grid that is not made yet has no bounds, and no ways.
        RONDO_ASSERT(cells > 0 || grid.bounds() == Rect{},
                     "a path needs a TileGrid with cells, and a map of over 2^24 cells has none in its grid; split the "
                     "map, or fill a TileGrid of the part to search from tile_at");
        RONDO_ASSERT(options.costs.empty() || options.costs.size() == cells,
                     "PathOptions::costs has {} numbers for {} cells; give one for each cell, or none",
                     options.costs.size(), cells);
    }

    [[nodiscard]] bool is_open(Vec2i cell) const {
        return grid_.contains(cell) && grid_.at(cell) == TileShape::empty && weight(grid_.index_of(cell)) != 0;
    }

    void add_goal(Vec2i cell) {
        if (is_open(cell)) reach(cell, 0, no_move);
    }

    // Stops at the walker, if there is one.
    void run() {
        while (!frontier_.empty()) {
            std::pop_heap(frontier_.begin(), frontier_.end());
            const auto [estimate, ahead, index] = frontier_.back();
            frontier_.pop_back();
            const std::uint64_t cost = nodes[index].cost;
            if (cost + ahead != estimate) continue;
            const Vec2i cell = grid_.cell_of(index);
            if (cell == walker_) return;

            std::array<bool, 4> open{};
            for (std::uint8_t move = 0; move < 4; ++move) {
                open[move] = is_open(cell + moves[move]);
                if (open[move]) reach(cell + moves[move], cost + straight * weight(index), move);
            }
            for (std::uint8_t move = 4; options_.diagonal && move < no_move; ++move) {
                if (open[move - 4] && open[(move - 3) % 4] && is_open(cell + moves[move])) {
                    reach(cell + moves[move], cost + slanted * weight(index), move);
                }
            }
        }
    }

private:
    struct Entry {
        std::uint64_t estimate;
        std::uint64_t ahead;
        std::uint32_t index;

        // Backwards, for a heap that gives the cheapest, and of those the one nearest to the walker.
        bool operator<(const Entry& other) const {
            if (estimate != other.estimate) return estimate > other.estimate;
            return ahead != other.ahead ? ahead > other.ahead : index > other.index;
        }
    };

    [[nodiscard]] std::uint64_t weight(std::uint32_t index) const {
        return options_.costs.empty() ? 1 : options_.costs[index];
    }

    [[nodiscard]] std::uint64_t least_cost_to_walker(Vec2i cell) const {
        if (!walker_) return 0;
        const std::uint64_t across = std::abs(cell.x - walker_->x);
        const std::uint64_t down = std::abs(cell.y - walker_->y);
        return straight * (across + down) - (options_.diagonal ? (2 * straight - slanted) * std::min(across, down) : 0);
    }

    void reach(Vec2i cell, std::uint64_t cost, std::uint8_t move) {
        const std::uint32_t index = grid_.index_of(cell);
        NodeTable::Node& node = nodes[index];
        if (cost >= node.cost) return;
        node = {cost & unreached, move};
        const std::uint64_t ahead = least_cost_to_walker(cell);
        frontier_.push_back({cost + ahead, ahead, index});
        std::push_heap(frontier_.begin(), frontier_.end());
    }

    const TileGrid& grid_;
    const PathOptions& options_;
    std::optional<Vec2i> walker_;
    std::vector<Entry> frontier_;
};

}  // namespace

std::vector<Vec2i> find_path(const TileGrid& grid, Vec2i from, Vec2i to, const PathOptions& options) {
    AStar search(grid, options, from);
    if (!search.is_open(from)) return {};
    search.add_goal(to);
    search.run();
    if (search.nodes[grid.index_of(from)].cost == unreached) return {};

    std::vector path{from};
    while (path.back() != to) path.push_back(path.back() - moves[search.nodes[grid.index_of(path.back())].step]);
    return path;
}

FlowField::FlowField(const TileGrid& grid, const std::vector<Vec2i>& goals, const PathOptions& options)
    : size_(grid.size()), first_cell_(grid.bounds({0, 0})) {
    AStar search(grid, options, {});
    for (const Vec2i goal : goals) search.add_goal(goal);
    search.run();
    steps_.reserve(search.cells);
    costs_.reserve(search.cells);
    for (std::uint32_t index = 0; index < search.cells; ++index) {
        const std::uint64_t cost = search.nodes[index].cost;
        steps_.push_back(search.nodes[index].step);
        costs_.push_back(cost == unreached ? -1 : static_cast<float>(static_cast<double>(cost) / straight));
    }
}

std::optional<std::size_t> FlowField::index_of(Vec2i cell) const {
    if (cell.x < 0 || cell.y < 0 || cell.x >= size_.x || cell.y >= size_.y) return {};
    const std::size_t index = static_cast<std::size_t>(cell.y) * size_.x + cell.x;
    return index < std::min(steps_.size(), costs_.size()) ? std::optional(index) : std::nullopt;
}

Vec2i FlowField::next(Vec2i cell) const {
    const auto index = index_of(cell);
    return index && steps_[*index] < no_move ? cell - moves[steps_[*index]] : cell;
}

std::optional<float> FlowField::cost(Vec2i cell) const {
    const auto index = index_of(cell);
    return index && costs_[*index] >= 0 ? std::optional(costs_[*index]) : std::nullopt;
}

Vec2 FlowField::direction(Vec2 point) const {
    const Vec2 cells = (point - first_cell_.min()) / first_cell_.size();
    if (!Rect::between({}, size_).contains(cells)) return {};
    const Vec2i cell{static_cast<int>(cells.x), static_cast<int>(cells.y)};
    const Vec2i target = next(cell);
    return target == cell ? Vec2{} : (first_cell_.at(Vec2(target) + Vec2{0.5f, 0.5f}) - point).normalized();
}

}  // namespace rondo
