#pragma once

#include <string>
#include <vector>

#include <rondo/state/binary/blob.hpp>
#include <rondo/state/binary/schema.hpp>
#include <rondo/state/document/document.hpp>

// The stored form of any value: its schema, and its flat form squeezed. Writing one costs little more than a copy.
// Reading goes by name, so it outlives edits to the structs. Errors give only the cause.
namespace rondo::detail {

/// The largest flat form of one value, such as a scene.
inline constexpr std::size_t max_flat_size = std::size_t{256} << 20;
/// The most memory that the elements of its containers may take together.
inline constexpr std::uint64_t max_unpacked_size = std::uint64_t{1} << 30;
/// The most numbers, texts, structs and containers in a value that is turned into a document.
inline constexpr std::uint64_t max_document_values = 8'000'000;

/// Whether a flat form has the fields that are marked `Kept`.
enum class KeptFields : std::uint8_t { included, left_out };

/// What did not carry over when a value was read, a line each: `Cave.enemies[].armor: is new, so it has its default`.
using Losses = std::vector<std::string>;

/// A value's flat form. In a list of values of one size, each is XORed with the one before it.
[[nodiscard]] Expected<Bytes> flatten(const Type& type, const void* value, KeptFields kept = KeptFields::included);
/// Sets a default `value` from a flat form. `name` starts each path in a message.
[[nodiscard]] Expected<Losses> unflatten(const Schema& schema, Bytes flat, const Type& type, void* value,
                                         std::string_view name, KeptFields kept = KeptFields::included);

/// What is `Unmanaged` is left out, and `unpack` refuses such a value.
[[nodiscard]] Expected<Blob> pack(const Type& type, const void* value);
/// Sets a default `value` from what `pack` made.
[[nodiscard]] Expected<Losses> unpack(ByteView packed, const Type& type, void* value, std::string_view name);
/// What `to_document` gave for the value that was packed. It needs none of the game's types.
[[nodiscard]] Expected<Document> unpack_document(ByteView packed);

}  // namespace rondo::detail
