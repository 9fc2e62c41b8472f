#include <algorithm>
#include <map>

#include <rondo/state/binary/flat_reader.hpp>
#include <rondo/state/binary/squeeze.hpp>
#include <rondo/state/document/integer.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {
namespace {

bool is_sequence(Type::Kind kind) { return kind == Type::Kind::list || kind == Type::Kind::array; }

// Reads straight into the value wherever the stored type and today's have one shape. The rest goes through a document,
// one small piece at a time, so that the rules for a changed type are written once.
class Unpacker {
public:
    Unpacker(FlatReader& in, SchemaResolver& resolver) : in_(in), resolver_(resolver) {}

    void read(const StoredType& stored, const Type& type, void* value) {
        if (!in_.visit()) return;
        const bool same_kind = stored.kind == type.kind;
        if (same_kind && stored.kind <= Type::Kind::real && stored.size == type.size) {
            read_number(stored, type, value);
        } else if (same_kind && stored.kind == Type::Kind::text) {
            *static_cast<std::string*>(value) = text_of(in_.sized_bytes());
        } else if (same_kind && stored.kind == Type::Kind::blob) {
            const ByteView bytes = in_.sized_bytes();
            *static_cast<Blob*>(value) = Blob(Bytes(bytes.begin(), bytes.end()));
        } else if (same_kind && stored.kind == Type::Kind::record && stored.version == type.version) {
            read_record(stored, type, value);
        } else if (same_kind && stored.kind == Type::Kind::variant) {
            read_variant(stored, type, value);
        } else if ((same_kind && type.element != nullptr) || (is_sequence(stored.kind) && is_sequence(type.kind))) {
            read_elements(stored, type, value);
        } else if (const Document document = in_.document(stored); in_.ok()) {
            resolver_.read(document, type, value);
        }
    }

private:
    void read_number(const StoredType& stored, const Type& type, void* value) {
        const std::uint64_t bits = in_.number(stored);
        if (stored.enumerators.empty() || !was_edited(stored, type)) {
            std::memcpy(value, &bits, type.size);
        } else {
            const auto number = static_cast<std::int64_t>(bits);
            resolver_.read(named_document(stored.kind, stored.size, stored.enumerators, number), type, value);
        }
    }

    // Whether a stored number needs no converting or checking.
    bool has_same_bytes(const StoredType& stored, const Type& type) {
        return stored.kind == type.kind && stored.size == type.size && type.kind != Type::Kind::boolean &&
               (stored.enumerators.empty() || !was_edited(stored, type));
    }

    bool was_edited(const StoredType& stored, const Type& type) {
        const auto [known, is_new] = edited_enums_.try_emplace({&stored, &type});
        if (is_new) known->second = stored.enumerators != type.enumerators;
        return known->second;
    }

    void read_record(const StoredType& stored, const Type& type, void* value) {
        const SchemaResolver::RenameScope scope(resolver_, type);
        SchemaResolver::FieldSet given;
        std::size_t place = 0;
        for (const StoredType::Field& old : stored.fields) {
            const Type::Field* field = resolver_.field_named(type, old.name, place++);
            if (field != nullptr) given.add(field - type.fields.data());
            if (!in_.has(old)) continue;
            if (field == nullptr) {
                resolver_.dropped(old.name);
                in_.skip(in_.schema()[old.type]);
            } else {
                const SchemaResolver::PathScope at(resolver_, field->name);
                read(in_.schema()[old.type], *field->type, static_cast<std::byte*>(value) + field->offset);
            }
        }
        resolver_.end_record(type, value, given);
    }

    void read_variant(const StoredType& stored, const Type& type, void* value) {
        const std::size_t choice = in_.enter(stored);
        if (in_.ok()) {
            const StoredType::Field& old = stored.fields[choice];
            if (const Type::Field* chosen = resolver_.field_named(type, old.name, choice)) {
                const SchemaResolver::PathScope at(resolver_, chosen->name);
                type.fill(value, chosen - type.fields.data(),
                          [&](void* element) { read(in_.schema()[old.type], *chosen->type, element); });
            } else {
                resolver_.mismatch(format_text("was a {}, which it can no longer be", old.name));
                in_.skip(in_.schema()[old.type]);
            }
        }
        in_.leave();
    }

    void read_elements(const StoredType& stored, const Type& type, void* value) {
        const StoredType& old = in_.schema()[stored.element];
        const std::size_t count = in_.enter(stored);
        const bool array = type.kind == Type::Kind::array;
        if (array && count != type.length) resolver_.resized(count, type.length);

        std::size_t next = 0;
        const bool fits = array || in_.claim(std::uint64_t{type.element().size} * count);
        if (fits && type.resize != nullptr && has_same_bytes(old, type.element())) {
            const ByteView numbers = in_.take(std::uint64_t{old.size} * count);
            next = numbers.size() / old.size;
            std::ranges::copy(numbers, static_cast<std::byte*>(type.resize(value, next)));
        } else if (fits) {
            SchemaResolver::ContainerScope container(resolver_, type);
            const auto set = [&](void* element) {
                const SchemaResolver::PathScope at(
                    resolver_, type.kind == Type::Kind::optional ? SchemaResolver::PathScope::no_index : next);
                container.next();
                read(old, type.element(), element);
                ++next;
            };
            type.fill(value, array ? std::min(count, type.length) : count, {set, &container.dropped});
        }
        for (; next < count && in_.ok(); ++next) in_.skip(old);
        in_.leave();
    }

    FlatReader& in_;
    SchemaResolver& resolver_;
    std::map<std::pair<const StoredType*, const Type*>, bool> edited_enums_;
};

struct Opened {
    Schema schema;
    Bytes flat;
};

Expected<Opened> open_packed(ByteView packed) {
    ByteReader in(packed);
    auto schema = Schema::read(bytes_of(in.get_text()));
    auto flat = schema ? unsqueeze(in, max_flat_size) : std::nullopt;
    if (!flat) return fail("a stored value is malformed, or larger than {} MiB", max_flat_size >> 20);
    return Opened{*std::move(schema), *std::move(flat)};
}

}  // namespace

Expected<Losses> unflatten(const Schema& schema, Bytes flat, const Type& type, void* value, std::string_view name,
                           KeptFields kept) {
    FlatReader in(schema, std::move(flat), kept);
    SchemaResolver resolver(UnknownFields::ignore, name);
    Unpacker(in, resolver).read(schema.root(), type, value);
    return in.finish().and_then([&] { return resolver.finish(); });
}

Expected<Losses> unpack(ByteView packed, const Type& type, void* value, std::string_view name) {
    auto opened = open_packed(packed);
    if (!opened) return fail(opened.error());
    return unflatten(opened->schema, std::move(opened->flat), type, value, name);
}

Expected<Document> unpack_document(ByteView packed) {
    auto opened = open_packed(packed);
    if (!opened) return fail(opened.error());
    FlatReader in(opened->schema, std::move(opened->flat), KeptFields::included);
    Document document = in.document(opened->schema.root());
    return in.finish().transform([&] { return std::move(document); });
}

}  // namespace rondo::detail
