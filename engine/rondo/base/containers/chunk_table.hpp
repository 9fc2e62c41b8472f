#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <rondo/base/callback.hpp>

namespace rondo::detail {

/// What a `ChunkTable` knows of its elements, which it copies as bytes.
struct ChunkLayout {
    std::size_t size;
    unsigned shift;  ///< A chunk has 2^shift of them.
    void (*construct)(void* element);
};

/// What is remembered of a list. Each part is a sum over groups of elements, so a write costs only its own group.
struct ListDigest {
    std::uint64_t hash = 0;
    std::uint64_t nans = 0;
};

/// Works that out for whole groups, or the last one. `index` is the place of the first element.
struct ListDigester {
    ListDigest (*digest)(const void* context, const std::byte* first, std::size_t count, std::size_t index) = nullptr;
    const void* context = nullptr;
    std::size_t group = 1;  ///< Elements in a group: a power of two, at most 64.
};

/// The inside of a `ChunkedList`: a tree of two levels, whose branches and chunks are copied when they are written to
/// while another table has them. A copy may go to another thread.
class ChunkTable {
public:
    static constexpr std::size_t max_bytes = std::size_t{1} << 30;

    explicit ChunkTable(const ChunkLayout& layout) : layout_(&layout) {}
    ChunkTable(const ChunkTable& other);
    ChunkTable(ChunkTable&& other) noexcept;
    ChunkTable& operator=(const ChunkTable& other);
    ChunkTable& operator=(ChunkTable&& other) noexcept;
    ~ChunkTable();

    [[nodiscard]] const ChunkLayout& layout() const { return *layout_; }
    [[nodiscard]] std::size_t size() const { return root_ ? root_->size : 0; }
    /// An element. The layout is this table's own: given as a constant, it makes the sums cheap.
    [[nodiscard]] const void* at(std::size_t index, const ChunkLayout& layout) const {
        const std::size_t chunk = index >> layout.shift;
        return root_->branches[chunk / Branch::width]->chunks[chunk % Branch::width]->bytes() +
               (index - (chunk << layout.shift)) * layout.size;
    }
    /// Shows `visit` the runs of elements that make up a range.
    void walk(std::size_t first, std::size_t count, Callback<const void*, std::size_t> visit) const;

    void set(std::size_t index, const void* element);
    void push_back(const void* element);
    void pop_back();
    /// New elements are copies of `element`, or defaults if that is null.
    void resize(std::size_t count, const void* element = nullptr);
    /// Adds elements, all of whose bytes `write` must set, a run at a time.
    void append(std::size_t count, Callback<void*, std::size_t> write);
    void clear() { root_.reset(); }

    /// It reads the whole list only the first time, and after changes to much of it.
    [[nodiscard]] ListDigest digest(const ListDigester& digester) const;

private:
    friend class ChunkCheckpoint;

    struct alignas(std::max_align_t) Chunk {
        std::atomic<std::uint32_t> owners{1};

        [[nodiscard]] std::byte* bytes() { return reinterpret_cast<std::byte*>(this + 1); }
    };
    struct Branch {
        static constexpr std::size_t width = 64;

        std::atomic<std::uint32_t> owners{1};
        std::array<Chunk*, width> chunks{};
    };
    // A group as it was just before a write, or just after.
    struct GroupCopy {
        std::size_t first;
        std::size_t count;
        bool after;
    };
    // It has one table, and at most one checkpoint, for which it logs what is overwritten.
    struct Root {
        Root() = default;
        Root(const Root& other) { *this = other; }
        Root& operator=(const Root& other);
        ~Root();

        std::size_t size = 0;
        std::vector<Branch*> branches;

        void forget_digest();
        void settle_digest(std::size_t element_size);

        ListDigester digester;  // while `digest` holds
        ListDigest digest;
        std::size_t writes = 0;  // since that was last asked for
        std::vector<GroupCopy> unsettled;
        std::vector<std::byte> unsettled_elements;

        std::size_t logged_size = 0;
        std::vector<std::uint32_t> logged_places;
        std::vector<std::byte> logged_elements;
    };

    static void release(Chunk* chunk);
    static void release(Branch* branch);
    [[nodiscard]] Chunk* new_chunk() const;
    [[nodiscard]] Chunk*& own_link(std::size_t index);
    [[nodiscard]] std::byte* own(std::size_t index);
    void check_growth(std::size_t added) const;
    void leave_checkpoint() const;
    void log(std::size_t index);
    void count_group(std::size_t index, bool after);

    const ChunkLayout* layout_;
    mutable std::shared_ptr<Root> root_;  // null if it is empty
};

}  // namespace rondo::detail
