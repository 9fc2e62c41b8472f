#pragma once

#include <string>
#include <vector>

#include <rondo/pak/pak.hpp>

namespace rondo::detail {

/// An entry's contents as a pak stores them. Copies share the bytes.
struct PakBlob {
    std::shared_ptr<const void> owner{};
    ByteView stored{};           ///< A raw deflate stream, if it is shorter than `size`.
    std::uint64_t size = 0;      ///< Unpacked.
    std::uint64_t checksum = 0;  ///< Of `stored`.

    /// Takes over what is to be stored for contents of `size` bytes.
    [[nodiscard]] static PakBlob of(Bytes stored, std::uint64_t size);
};

/// Gathers entries, and lays them out as a pak. The order of the calls does not affect the file.
class PakWriter {
public:
    /// Adds an entry that is stored as it is, and is always loaded.
    void add(PakKind kind, std::string name, Bytes bytes);
    /// Adds any entry. With an empty `group` it is always loaded.
    void add(PakKind kind, std::string name, PakBlob blob, std::string group);

    /// The file's bytes. Fails if two entries of one kind have one hash, or if it would pass `Pak::max_size`.
    [[nodiscard]] Expected<Bytes> finish() const;

private:
    struct Pending {
        PakKind kind;
        std::uint64_t hash;
        std::string name;
        PakBlob blob;
        std::string group;
    };

    std::vector<Pending> entries_;
};

}  // namespace rondo::detail
