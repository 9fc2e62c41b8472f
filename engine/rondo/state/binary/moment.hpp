#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <rondo/base/containers/chunk_checkpoint.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/reflect/type.hpp>

// A moment is a flat form for a history. It lacks the fields that are `Kept`, nothing in it is XORed, and each
// `ChunkedList` is kept apart, with its number and its hash in its place. A step turns one moment into the one before.
namespace rondo::detail {

/// The most chunked lists in a moment.
inline constexpr std::size_t max_moment_lists = 100'000;

/// A value and its table, borrowed.
struct TypedValue {
    const Type& type;
    const void* value;
};

/// A `ChunkedList` and its element's table, borrowed.
struct TypedList {
    const Type* element;
    const ChunkTable* table;
};

/// How to make one list of a moment.
struct ListSource {
    std::optional<ChunkTable> base{};  ///< What to start from, if not from nothing.
    /// Or else lists with the base's hash, borrowed, of which the one with the right elements is that.
    const std::vector<const ChunkTable*>* alike = nullptr;
    std::vector<ByteView> edits{};  ///< To apply in order. They lie in the steps.
};

/// A moment on its way to being read.
struct OpenMoment {
    Bytes flat{};
    std::vector<ListSource> lists{};

    /// Becomes the moment before. False if the step is malformed.
    [[nodiscard]] bool step_back(ByteView step);
    /// Likewise, for the lists alone.
    [[nodiscard]] bool step_lists_back(ByteReader& in);
};

/// The newest moment of a history. It is cut into pieces that are known by their hashes, so the next one costs a pass
/// of the hash over the values, and a copy of what has changed. A copy of it shares the pieces.
class Moment {
public:
    /// The same on every machine.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// Becomes the moment of two values, one after the other. If there is a `step`, that is set to the way back.
    /// The error gives only the cause.
    [[nodiscard]] Expected<> become(TypedValue first, TypedValue second, Blob* step);

    [[nodiscard]] OpenMoment open() const;
    /// Its flat form, which may be deferred.
    [[nodiscard]] Blob flat() const;
    /// Appends what `step_lists_back` takes to make its lists from these.
    void put_lists(std::span<const TypedList> from, ByteWriter& out) const;

private:
    class Cutter;

    struct Piece {
        std::uint64_t hash = 0;
        std::size_t size = 0;
        std::shared_ptr<const Bytes> bytes{};
    };
    struct List {
        const Type* element;
        std::uint64_t hash;
        ChunkCheckpoint checkpoint;
    };

    [[nodiscard]] static Bytes joined(std::span<const Piece> pieces);

    std::vector<Piece> pieces_;
    std::vector<List> lists_;
    std::uint64_t hash_ = 0;
};

/// Every `ChunkedList` in a value.
[[nodiscard]] std::vector<TypedList> chunked_lists_in(TypedValue value);

}  // namespace rondo::detail
