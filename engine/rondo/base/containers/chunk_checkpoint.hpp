#pragma once

#include <rondo/base/containers/chunk_table.hpp>

namespace rondo::detail {

/// A table as it was. Unlike a copy, it does not make the table copy a chunk for each write: the table writes in place,
/// and logs the old element here. So the two must stay on one thread. A copy of a checkpoint is tied to nothing.
class ChunkCheckpoint {
public:
    explicit ChunkCheckpoint(const ChunkTable& table);
    ChunkCheckpoint(const ChunkCheckpoint& other) : ChunkCheckpoint(other.table()) {}
    ChunkCheckpoint(ChunkCheckpoint&&) noexcept = default;
    ChunkCheckpoint& operator=(const ChunkCheckpoint& other) { return *this = ChunkCheckpoint(other); }
    ChunkCheckpoint& operator=(ChunkCheckpoint&&) noexcept = default;
    ~ChunkCheckpoint() = default;

    /// A copy of the table as it was.
    [[nodiscard]] ChunkTable table() const;
    [[nodiscard]] const ChunkLayout& layout() const { return shared_.layout(); }
    [[nodiscard]] std::size_t size() const { return shared_.root_ ? shared_.root_->logged_size : 0; }
    /// Whether this table still logs its writes here.
    [[nodiscard]] bool follows(const ChunkTable& table) const { return table.root_ && table.root_ == shared_.root_; }

    /// Shows `visit` the writes that turn `now`, once it has this size, into the table as it was: each one's index,
    /// first element and count. Their order matters.
    void each_change(const ChunkTable& now, Callback<std::size_t, const void*, std::size_t> visit) const;

private:
    ChunkTable shared_;
};

}  // namespace rondo::detail
