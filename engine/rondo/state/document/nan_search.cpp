#include <algorithm>
#include <cmath>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/state/binary/list_digest.hpp>
#include <rondo/state/document/diff.hpp>
#include <rondo/state/document/nan_search.hpp>

namespace rondo::detail {
namespace {

template <class Real>
std::size_t count_real_nans(const std::byte* first, std::size_t count, std::size_t stride) {
    const auto real = [&](std::size_t i) { return *reinterpret_cast<const Real*>(first + i * stride); };
    std::size_t found = 0;
    std::size_t i = 0;
    // One comparison tests two.
    while (i + 4 <= count && !std::isunordered(real(i), real(i + 1)) && !std::isunordered(real(i + 2), real(i + 3)))
        i += 4;
    for (; i < count; ++i) found += std::isnan(real(i)) ? 1 : 0;
    return found;
}

std::size_t count_strided_nans(const Type& type, const std::byte* first, std::size_t count, std::size_t stride) {
    if (!type.has_real) return 0;
    if (type.kind == Type::Kind::real)
        return (type.size == sizeof(float) ? count_real_nans<float> : count_real_nans<double>)(first, count, stride);
    std::size_t found = 0;
    for (const Type::Field& field : type.fields)
        found += count_strided_nans(*field.type, first + field.offset, count, stride);
    for (std::size_t i = 0; type.kind == Type::Kind::array && i < count; ++i)
        found += count_nans(type.element(), first + i * stride, type.length);
    return found;
}

bool may_hold_nan(const Type& type, const Type& element, const void* container) {
    constexpr std::size_t worth_asking = 64;  // elements
    if (element.fixed_size)
        return element.has_real && (!type.chunked || digest_of(element, chunk_table(container)).nans > 0);
    return type.count(container) < worth_asking || std::ranges::any_of(element.reachable(), &Type::has_real);
}

// The path is built on the way back, so a value without a NaN costs no text.
std::optional<std::string> path_to_nan(const Type& type, const std::byte* value) {
    std::optional<std::string> path;
    if (type.fixed_size && count_nans(type, value, 1) == 0) return path;
    if (type.kind == Type::Kind::real) {
        path.emplace();
    } else if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields) {
            path = path_to_nan(*field.type, value + field.offset);
            if (path) return path_step(type, field.name) + *path;
        }
    } else if (type.walk != nullptr) {
        const Type::Field* chosen = type.kind == Type::Kind::variant ? &type.fields[type.count(value)] : nullptr;
        const Type& element = chosen != nullptr ? *chosen->type : type.element();
        if (!may_hold_nan(type, element, value)) return path;
        std::size_t passed = 0;
        type.walk(value, [&](const void* first, std::size_t count) {
            if (!path && element.fixed_size && count_nans(element, first, count) == 0)
                passed += std::exchange(count, 0);
            for (std::size_t i = 0; i < count && !path; ++i, ++passed) {
                path = path_to_nan(element, static_cast<const std::byte*>(first) + i * element.size);
            }
        });
        if (path && chosen != nullptr) return path_step(type, chosen->name) + *path;
        if (path && type.kind != Type::Kind::optional) return format_text("[{}]{}", passed - 1, *path);
    }
    return path;
}

}  // namespace

// A field at a time, in blocks that stay in the cache from one field to the next.
std::size_t count_nans(const Type& type, const void* first, std::size_t count) {
    const std::size_t block = 16'384 / type.size + 1;
    std::size_t found = 0;
    for (std::size_t at = 0; type.has_real && at < count; at += block) {
        found += count_strided_nans(type, static_cast<const std::byte*>(first) + at * type.size,
                                    std::min(block, count - at), type.size);
    }
    return found;
}

std::optional<std::string> find_nan(const Type& type, const void* value, std::string_view name) {
    const auto path = path_to_nan(type, static_cast<const std::byte*>(value));
    return path ? std::optional(std::string(name) + *path) : std::nullopt;
}

}  // namespace rondo::detail
