#pragma once

#include <string>
#include <vector>

#include <rondo/state/binary/blob.hpp>
#include <rondo/state/binary/flat_size.hpp>
#include <rondo/state/binary/schema.hpp>
#include <rondo/state/document/document.hpp>

// The stored form of any value: its schema, and its flat form squeezed. Writing one costs little more than a copy.
// Reading goes by name, so it outlives edits to the structs. Errors give only the cause.
namespace rondo::detail {

/// The most numbers, texts, structs and containers in a value that is turned into a document.
inline constexpr std::uint64_t max_document_values = 8'000'000;

/// What did not carry over when a value was read, a line each: `Cave.enemies[].armor: is new, so it has its default`.
using Losses = std::vector<std::string>;

/// A value's flat form. In a list of values of one size, each is XORed with the one before it.
[[nodiscard]] Expected<Bytes> flatten(const Type& type, const void* value);
/// Sets a default `value` from a flat form. `name` starts each path in a message.
[[nodiscard]] Expected<Losses> unflatten(const Schema& schema, Bytes flat, const Type& type, void* value,
                                         std::string_view name);

/// What is `Unmanaged` is left out, and `unpack` refuses such a value. A large one is only copied here, and its
/// blob is deferred.
[[nodiscard]] Expected<Blob> pack(const Type& type, const void* value);
/// Sets a default `value` from what `pack` made.
[[nodiscard]] Expected<Losses> unpack(ByteView packed, const Type& type, void* value, std::string_view name);
/// What becomes of a list that would take a document past `max_document_values`.
enum class LongLists : std::uint8_t {
    refused,
    summarised,  ///< As a record of its count, and a hash for each 4,096 elements: enough to say where two differ.
};

/// What `to_document` gave for the value that was packed. It needs none of the game's types.
[[nodiscard]] Expected<Document> unpack_document(ByteView packed, LongLists long_lists = LongLists::refused);

}  // namespace rondo::detail
