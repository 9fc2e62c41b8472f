#pragma once

#include <optional>
#include <vector>

#include <rondo/state/binary/schema.hpp>

namespace rondo::detail {

/// Reads values of a type that is just as it was stored, at the speed of a copy.
class PlainCopy {
public:
    /// Nothing if the type has been edited, or has checks of its own.
    [[nodiscard]] static std::optional<PlainCopy> of(const Schema& schema, const StoredType& stored, const Type& type);

    /// Sets `count` values that lie side by side from their flat form. False if that is malformed.
    [[nodiscard]] bool read(ByteView flat, void* first, std::size_t count) const;

private:
    explicit PlainCopy(const Type& type) : type_(&type) {}
    [[nodiscard]] bool plan(const Type& part, std::size_t offset);

    const Type* type_;
    std::vector<std::size_t> booleans_;  // their places in the flat form
};

}  // namespace rondo::detail
