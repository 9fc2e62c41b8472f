#pragma once

#include <memory>
#include <string>

#include <rondo/state/binary/schema.hpp>

namespace rondo::detail {

/// Hashes today's values as an earlier build would have: through that build's schema, and so with only its fields, in
/// its order, at its widths and with its numbers for enumerators. Names are matched as a load matches them.
class Projection {
public:
    /// What `hash_value` gave in that build, if `gap` is empty.
    struct Hash {
        std::uint64_t value = 0;
        /// Why it may not be, as `Cave.enemies[].pace no longer exists`. It lasts as long as the projection.
        std::string_view gap{};
    };

    /// Borrows the schema. `stored` is the type in it that `type` once was.
    Projection(const Schema& schema, const StoredType& stored, const Type& type);
    Projection(Projection&&) noexcept;
    Projection& operator=(Projection&&) noexcept;
    ~Projection();

    /// A value that the earlier types could not hold, such as a new alternative, has a hash that none of theirs had.
    [[nodiscard]] Hash hash(const void* value, std::uint64_t seed = 0);

private:
    struct Node;
    class Walk;

    const Schema* schema_;
    std::unique_ptr<Node> root_;
    Bytes flat_;
};

}  // namespace rondo::detail
