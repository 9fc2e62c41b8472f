#include <array>

#include <rondo/physics/collision/tile_shapes.hpp>

namespace rondo {

TileGrid::TileGrid(Vec2i size, float tile_size, Vec2 origin) : size_(size), tile_size_(tile_size), origin_(origin) {
    RONDO_ASSERT(size.x >= 0 && size.y >= 0 && std::int64_t{size.x} * size.y <= 1 << 26,
                 "a TileGrid cannot have {} by {} cells; give it from 0 to 2^26 in all", size.x, size.y);
    RONDO_ASSERT(tile_size > 0 && detail::in_world(origin) && detail::in_world(bounds().max()),
                 "a TileGrid needs a tile size above 0, and must lie within a billion pixels of the origin");
    cells_.resize(static_cast<std::size_t>(size.x) * size.y);
}

TileGrid TileGrid::from_text(std::initializer_list<std::string_view> rows, float tile_size, Vec2 origin) {
    constexpr std::string_view legend = ".#-/\\uUDd";  // in the order of TileShape
    std::size_t width = 0;
    for (const std::string_view row : rows) width = row.size() > width ? row.size() : width;

    TileGrid grid({static_cast<int>(width), static_cast<int>(rows.size())}, tile_size, origin);
    Vec2i cell;
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            const std::size_t shape = letter == ' ' ? 0 : legend.find(letter);
            RONDO_ASSERT(shape < legend.size(), "'{}' in column {} of row {} is no tile; use a space or one of {}",
                         letter, cell.x, cell.y, legend);
            grid.set(cell, static_cast<TileShape>(shape));
            ++cell.x;
        }
        cell = {0, cell.y + 1};
    }
    return grid;
}

bool TileGrid::well_formed() const {
    const auto is_amount = [](float amount) { return amount >= 0 && amount <= detail::world_limit / 2; };
    return size_.x >= 0 && size_.y >= 0 && cells_.size() <= 1 << 26 &&
           std::int64_t{size_.x} * size_.y == static_cast<std::int64_t>(cells_.size()) && tile_size_ > 0 &&
           detail::in_world(origin_) && detail::in_world(bounds().max()) && is_amount(restitution) &&
           is_amount(friction);
}

TileGrid& TileGrid::operator=(TileGrid&& other) noexcept {
    layer = other.layer;
    restitution = other.restitution;
    friction = other.friction;
    size_ = std::exchange(other.size_, {});
    tile_size_ = other.tile_size_;
    origin_ = other.origin_;
    cells_ = std::exchange(other.cells_, {});
    return *this;
}

void TileGrid::set(Vec2i cell, TileShape shape) {
    RONDO_ASSERT(contains(cell), "cell ({}, {}) is outside this {} by {} TileGrid; check contains() first", cell.x,
                 cell.y, size_.x, size_.y);
    cells_.set(index_of(cell), shape);
}

Vec2i TileGrid::cell_at(Vec2 point) const {
    const auto axis = [](float cells, int count) {
        return cells >= 0 ? (cells < static_cast<float>(count) ? static_cast<int>(cells) : count) : -1;
    };
    const Vec2 cells = (point - origin_) / tile_size_;
    return {axis(cells.x, size_.x), axis(cells.y, size_.y)};
}

Vec2 side_heights(TileShape shape) {
    // In the order of TileShape.
    static constexpr std::array<Vec2, 9> heights{
        {{0, 0}, {1, 1}, {1, 1}, {0, 1}, {1, 0}, {0, 0.5f}, {0.5f, 1}, {1, 0.5f}, {0.5f, 0}}};
    const auto index = static_cast<std::size_t>(shape);
    return index < heights.size() ? heights[index] : Vec2{1, 1};
}

detail::Shape detail::tile_shape(const TileGrid& grid, Vec2i cell) {
    const Rect square = grid.bounds(cell);
    if (grid.at(cell) == TileShape::one_way) return {.pos = square.at({0.5f, 0}), .half = {square.w / 2, 0}};
    const auto [left, right] = side_heights(grid.at(cell)) * square.h;
    const float height = greater(left, right);
    return {.pos = {square.center().x, square.max().y - height / 2},
            .half = {square.w / 2, height / 2},
            .cut = {left == right ? 0 : std::copysign(square.w, left - right), std::fabs(left - right)}};
}

}  // namespace rondo
