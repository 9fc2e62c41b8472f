#pragma once

#include <optional>
#include <vector>

#include <rondo/base/containers/chunk_table.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/binary/flat_size.hpp>

namespace rondo::detail {

/// A value's flat form, taken at the speed of a copy, to be read out later on any thread. It shares chunked lists and
/// large blobs with the value, and puts off XORing long lists.
class Snapshot {
public:
    /// `size` is what `measure` gave.
    Snapshot(const Type& type, const void* value, const FlatSize& size);
    Snapshot(Snapshot&&) noexcept = default;
    Snapshot& operator=(Snapshot&&) = delete;
    ~Snapshot();

    /// The first blob in it that is still deferred, or null.
    [[nodiscard]] const Blob* waits_for() const;
    /// Of the flat form, or why a blob could not be made. It makes them all.
    [[nodiscard]] Expected<std::uint64_t> size() const;
    /// Appends the next part of the flat form, until `out` has at least `size` bytes or there is no more.
    void read(Bytes& out, std::size_t size);

private:
    class Taker;

    // A place in `plain_` where something is left to do.
    struct Mark {
        std::size_t at = 0;
        std::size_t stride = 0;  // of the elements, in the flat form
        std::size_t length = 0;  // of the elements that lie in `plain_`, in bytes
        const Type* element = nullptr;
        std::optional<ChunkTable> list{};
        std::optional<Blob> blob{};
    };

    // Each says whether that was the last of the mark.
    bool read_elements(const Mark& mark, Bytes& out, std::size_t most);
    bool read_list(const Mark& mark, Bytes& out, std::size_t most);
    bool read_blob(const Blob& blob, Bytes& out, std::size_t most);

    Bytes plain_;
    std::size_t used_ = 0;
    std::vector<Mark> marks_;

    std::size_t next_ = 0;
    std::size_t next_mark_ = 0;
    std::size_t in_mark_ = 0;
};

}  // namespace rondo::detail
