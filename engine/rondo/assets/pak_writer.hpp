#pragma once

#include <string>
#include <vector>

#include <rondo/assets/pak.hpp>

namespace rondo::detail {

/// Gathers entries, and lays them out as a pak.
class PakWriter {
public:
    /// Adds an entry. The order of the calls does not affect the file.
    void add(PakKind kind, std::string name, Bytes bytes);

    /// The file's bytes. Fails if two entries of one kind have one hash, or if it would pass `Pak::max_size`.
    [[nodiscard]] Expected<Bytes> finish() const;

private:
    struct Pending {
        PakKind kind;
        std::uint64_t hash;
        std::string name;
        Bytes bytes;
    };

    std::vector<Pending> entries_;
};

}  // namespace rondo::detail
