#pragma once

#include <utility>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/base/math/vec2.hpp>

namespace rondo {

/// A 2D grid for a large world, whose copies, hashes and history cost only the cells that have changed. A reference to
/// a cell lasts until the next write.
template <class T>
class ChunkedGrid {
public:
    using value_type = T;

    ChunkedGrid() = default;
    /// Columns and rows of one value. They share their memory until they are written to.
    explicit ChunkedGrid(Vec2i size, const T& value = {}) : size_(size) {
        RONDO_ASSERT(size.x >= 0 && size.y >= 0 && area() <= detail::ChunkTable::max_bytes,
                     "a ChunkedGrid cannot have {} by {} cells; give it from 0 to 2^30 in all", size.x, size.y);
        cells_.resize(static_cast<std::size_t>(area()), value);
    }
    ChunkedGrid(const ChunkedGrid&) = default;
    ChunkedGrid& operator=(const ChunkedGrid&) = default;
    /// It leaves the other with no cells.
    ChunkedGrid(ChunkedGrid&& other) noexcept { *this = std::move(other); }
    ChunkedGrid& operator=(ChunkedGrid&& other) noexcept {
        size_ = std::exchange(other.size_, {});
        cells_ = std::exchange(other.cells_, {});
        return *this;
    }
    ~ChunkedGrid() = default;

    /// Columns and rows.
    [[nodiscard]] Vec2i size() const { return size_; }
    /// Whether the grid has this cell.
    [[nodiscard]] bool contains(Vec2i cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
    }
    /// A cell. It asserts that there is one.
    [[nodiscard]] const T& operator[](Vec2i cell) const { return cells_[index_of(cell)]; }
    /// A cell, or a value for what lies outside the grid.
    [[nodiscard]] T value_or(Vec2i cell, const T& outside) const { return contains(cell) ? (*this)[cell] : outside; }
    /// All the cells, row by row.
    [[nodiscard]] const ChunkedList<T>& cells() const { return cells_; }
    [[nodiscard]] auto begin() const { return cells_.begin(); }  ///< The top-left cell.
    [[nodiscard]] auto end() const { return cells_.end(); }      ///< Past the bottom-right one.

    /// Replaces a cell.
    void set(Vec2i cell, const T& value) { cells_.set(index_of(cell), value); }
    /// Changes a part of one: `edit(cell, [](Tile& tile) { tile.hp -= 1; })`.
    void edit(Vec2i cell, auto change) { cells_.edit(index_of(cell), change); }

    friend bool operator==(const ChunkedGrid& a, const ChunkedGrid& b)
        requires std::equality_comparable<T>
    {
        return a.size_ == b.size_ && a.cells_ == b.cells_;
    }

    void reflect(auto& field) {
        field("size", size_);
        field("cells", cells_);
    }
    [[nodiscard]] bool well_formed() const { return size_.x >= 0 && size_.y >= 0 && area() == cells_.size(); }

private:
    [[nodiscard]] std::uint64_t area() const { return static_cast<std::uint64_t>(std::int64_t{size_.x} * size_.y); }
    [[nodiscard]] std::size_t index_of(Vec2i cell) const {
        RONDO_ASSERT(contains(cell), "cell ({}, {}) is outside this {} by {} ChunkedGrid; check contains() first",
                     cell.x, cell.y, size_.x, size_.y);
        return static_cast<std::size_t>(cell.y) * size_.x + cell.x;
    }

    Vec2i size_{};
    ChunkedList<T> cells_;
};

}  // namespace rondo
