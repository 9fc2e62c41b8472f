#pragma once

#include <algorithm>

#include <rondo/base/containers/index_allocator.hpp>
#include <rondo/state/reflect/type.hpp>

// Ways into a value that is known only by its table.
namespace rondo::detail::inspect {

[[nodiscard]] inline const void* field_of(const void* record, const Type::Field& field) {
    return static_cast<const std::byte*>(record) + field.offset;
}

/// Calls `visit(index, element)` on a container's elements from `first` up to `end`.
void each_element(const Type& container, const void* value, std::size_t first, std::size_t end, const auto& visit) {
    const std::size_t size = container.element().size;
    std::size_t passed = 0;
    container.walk(value, [&](const void* run, std::size_t count) {
        for (std::size_t i = std::max(first, passed); i < std::min(end, passed + count); ++i)
            visit(i, static_cast<const std::byte*>(run) + (i - passed) * size);
        passed += count;
    });
}

/// A `Pool` of any type.
struct AnyPool {
    const Type& list;
    const void* values;
    const IndexAllocator& indices;

    /// Nothing unless the record is a pool. `indices_type` is the table of `IndexAllocator`.
    [[nodiscard]] static std::optional<AnyPool> of(const Type& type, const void* value, const Type* indices_type) {
        if (type.kind != Type::Kind::record || type.fields.size() != 2 || type.fields[1].type != indices_type)
            return {};
        return AnyPool{*type.fields[0].type, field_of(value, type.fields[0]),
                       *static_cast<const IndexAllocator*>(field_of(value, type.fields[1]))};
    }

    /// Calls `visit(index, value)` on the live values in the places from `first` up to `end`.
    void each(std::size_t first, std::size_t end, const auto& visit) const {
        each_element(list, values, first, end, [&](std::size_t index, const void* value) {
            if (indices.in_use(static_cast<std::uint32_t>(index))) visit(index, value);
        });
    }
};

}  // namespace rondo::detail::inspect
