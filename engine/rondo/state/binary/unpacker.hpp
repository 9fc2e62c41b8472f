#pragma once

#include <map>

#include <rondo/state/binary/flat_reader.hpp>
#include <rondo/state/binary/moment.hpp>
#include <rondo/state/binary/plain_copy.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {

/// Reads straight into the value wherever the stored type and today's have one shape. The rest goes through a document,
/// one small piece at a time, so that the rules for a changed type are written once.
class Unpacker {
public:
    /// Borrows them all. `lists` are those that a moment keeps apart.
    Unpacker(FlatReader& in, SchemaResolver& resolver, std::span<ListSource> lists = {})
        : in_(in), resolver_(resolver), lists_(lists) {}

    /// Sets a default `value` from the next one.
    void read(const StoredType& stored, const Type& type, void* value);

private:
    using TypePair = std::pair<const StoredType*, const Type*>;

    void read_number(const StoredType& stored, const Type& type, void* value);
    void read_record(const StoredType& stored, const Type& type, void* value);
    void read_variant(const StoredType& stored, const Type& type, void* value);
    void read_elements(const StoredType& stored, const Type& type, void* value);
    void copy_elements(const PlainCopy& copy, const Type& type, void* value, std::size_t count);
    void read_grid(const StoredType& stored, const Type& type, void* value);
    void read_kept_apart(const StoredType& stored, const Type& type, void* value);
    [[nodiscard]] bool apply_edits(ByteView edits, const StoredType& stored, const Type& element, ChunkTable& list);
    void read_outline(const StoredType& stored, const Type& type, void* value);
    [[nodiscard]] bool was_edited(const StoredType& stored, const Type& type);
    [[nodiscard]] const PlainCopy* plain_copy(const StoredType& stored, const Type& type);

    FlatReader& in_;
    SchemaResolver& resolver_;
    std::span<ListSource> lists_;
    std::map<TypePair, bool> edited_enums_;
    std::map<TypePair, std::optional<PlainCopy>> plain_copies_;
};

}  // namespace rondo::detail
