#include <algorithm>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/state/binary/unpacker.hpp>
#include <rondo/state/document/grid_from_list.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail {
namespace {

bool is_sequence(Type::Kind kind) { return kind == Type::Kind::list || kind == Type::Kind::array; }

}  // namespace

void Unpacker::read(const StoredType& stored, const Type& type, void* value) {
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
    } else if (in_.kept_apart(stored)) {
        read_kept_apart(stored, type, value);
    } else if (is_sequence(stored.kind) && is_chunked_grid(type)) {
        read_grid(stored, type, value);
    } else if ((same_kind && type.element != nullptr) || (is_sequence(stored.kind) && is_sequence(type.kind))) {
        read_elements(stored, type, value);
    } else {
        read_outline(stored, type, value);
    }
}

// Long lists stay out of the document, so a struct that holds a large world can still be migrated.
void Unpacker::read_outline(const StoredType& stored, const Type& type, void* value) {
    const Document document = in_.outline(stored);
    if (!in_.ok()) return;
    const auto read_passed = [&](const Document& list, const Type& wanted, void* place) {
        in_.revisit(list, [&](const StoredType& passed) { read(passed, wanted, place); });
    };
    const SchemaResolver::ListReader reader(read_passed);
    const SchemaResolver::ListReader* outer = std::exchange(resolver_.passed_lists, &reader);
    resolver_.read(document, type, value);
    resolver_.passed_lists = outer;
}

void Unpacker::read_number(const StoredType& stored, const Type& type, void* value) {
    const std::uint64_t bits = in_.number(stored);
    if (stored.enumerators.empty() || !was_edited(stored, type)) {
        std::memcpy(value, &bits, type.size);
    } else {
        const auto number = static_cast<std::int64_t>(bits);
        resolver_.read(named_document(stored.kind, stored.size, stored.enumerators, number), type, value);
    }
}

bool Unpacker::was_edited(const StoredType& stored, const Type& type) {
    const auto [known, is_new] = edited_enums_.try_emplace({&stored, &type});
    if (is_new) known->second = stored.enumerators != type.enumerators;
    return known->second;
}

const PlainCopy* Unpacker::plain_copy(const StoredType& stored, const Type& type) {
    const auto [known, is_new] = plain_copies_.try_emplace({&stored, &type});
    if (is_new) known->second = PlainCopy::of(in_.schema(), stored, type);
    return known->second ? &*known->second : nullptr;
}

void Unpacker::read_record(const StoredType& stored, const Type& type, void* value) {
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

void Unpacker::read_variant(const StoredType& stored, const Type& type, void* value) {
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

void Unpacker::read_elements(const StoredType& stored, const Type& type, void* value) {
    const StoredType& old = in_.schema()[stored.element];
    const std::size_t count = in_.enter(stored);
    const bool array = type.kind == Type::Kind::array;
    if (array && count != type.length) resolver_.resized(count, type.length);

    std::size_t next = 0;
    const bool fits = array || in_.claim(std::uint64_t{type.element().size} * count);
    const bool whole = fits && type.kind != Type::Kind::optional && (!array || count == type.length);
    if (const PlainCopy* copy = whole && count > 1 ? plain_copy(old, type.element()) : nullptr) {
        copy_elements(*copy, type, value, count);
        next = count;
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

void Unpacker::copy_elements(const PlainCopy& copy, const Type& type, void* value, std::size_t count) {
    const Type& element = type.element();
    const auto read_run = [&](void* first, std::size_t run) {
        if (!copy.read(in_.take(std::uint64_t{*element.fixed_size} * run), first, run)) in_.malformed();
    };
    if (type.chunked) {
        ChunkTable& list = chunk_table(value);
        list.clear();
        list.append(count, [&](void* first, std::size_t run) {
            for (std::size_t i = 0; !element.dense() && i < run; ++i)
                list.layout().construct(static_cast<std::byte*>(first) + i * element.size);
            read_run(first, run);
        });
    } else if (type.resize != nullptr) {
        read_run(type.resize(value, count), count);
    } else {
        type.fill(value, count, [&](void* item) { read_run(item, 1); });
    }
}

void Unpacker::read_grid(const StoredType& stored, const Type& type, void* value) {
    const StoredType& item = in_.schema()[stored.element];
    const bool cells_are_arrays = type.fields[1].type->element().kind == Type::Kind::array;
    const bool rows = is_sequence(item.kind) && (!cells_are_arrays || is_sequence(in_.schema()[item.element].kind));
    if (!rows)
        return grid_from_cells(resolver_, type, value, [&](const Type& list, void* to) { read(stored, list, to); });
    grid_from_rows(resolver_, type, value, in_.enter(stored),
                   [&](const Type& list, void* to) { read(item, list, to); });
    in_.leave();
}

void Unpacker::read_kept_apart(const StoredType& stored, const Type& type, void* value) {
    const std::size_t number = in_.list_number();
    if (!in_.ok() || !type.chunked || number >= lists_.size()) return in_.malformed();
    ListSource& source = lists_[number];
    ChunkTable& list = chunk_table(value);
    if (const auto* alike = std::exchange(source.alike, nullptr)) {
        const auto base =
            std::ranges::find(*alike, &list.layout(), [](const ChunkTable* one) { return &one->layout(); });
        if (base == alike->end()) return in_.malformed();
        source.base = **base;
    }
    if (source.base && &source.base->layout() != &list.layout()) return in_.malformed();
    list = source.base ? *source.base : ChunkTable(list.layout());
    for (const ByteView edits : std::exchange(source.edits, {})) {
        if (!apply_edits(edits, in_.schema()[stored.element], type.element(), list)) return in_.malformed();
    }
    if (in_.claim(std::uint64_t{type.element().size} * list.size())) source.base = list;
}

bool Unpacker::apply_edits(ByteView edits, const StoredType& stored, const Type& element, ChunkTable& list) {
    ByteReader head(edits);
    const std::uint64_t size = head.get_varint();
    ByteReader runs(bytes_of(head.get_text()));
    const ByteView flat = head.get_bytes(head.remaining());
    if (!head.ok() || size > max_flat_size || size * element.size > max_unpacked_size) return false;
    list.resize(static_cast<std::size_t>(size));

    FlatReader in(in_.schema(), {flat.begin(), flat.end()}, FlatForm::moment);
    Unpacker elements(in, resolver_);
    Bytes item(element.size);
    while (runs.remaining() > 0 && in.ok()) {
        const std::uint64_t first = runs.get_varint();
        const std::uint64_t count = runs.get_varint();
        if (!runs.ok() || first > size || count > size - first) return false;
        for (auto index = static_cast<std::size_t>(first); index < first + count && in.ok(); ++index) {
            list.layout().construct(item.data());
            elements.read(stored, element, item.data());
            list.set(index, item.data());
        }
    }
    return in.finish().has_value();
}

}  // namespace rondo::detail
