#include <algorithm>
#include <memory>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/state/document/integer.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

namespace {

constexpr std::size_t most_array_spans = 64;

void add_spans(std::vector<Type::Span>& spans, const Type& part, std::size_t offset) {
    for (const Type::Span& span : part.spans) {
        if (!spans.empty() && spans.back().offset + spans.back().size == offset + span.offset) {
            spans.back().size += span.size;
        } else {
            spans.push_back({offset + span.offset, span.size});
        }
    }
}

void add_parts(std::vector<Type::Part>& parts, const Type& field, std::size_t offset) {
    const auto add = [&](Type::Span span, const Type* type) {
        span.offset += offset;
        if (type == nullptr && !parts.empty() && parts.back().type == nullptr &&
            parts.back().span.offset + parts.back().span.size == span.offset) {
            parts.back().span.size += span.size;
        } else {
            parts.push_back({span, type});
        }
    };
    if (field.kind == Type::Kind::record) {
        for (const auto& [span, type] : field.parts) add(span, type);
    } else if (field.flat) {
        for (const Type::Span& span : field.spans) add(span, nullptr);
    } else {
        add({}, &field);
    }
}

void set_name(Type& type, const char* signature) {
    type.name = type_name_in(signature);
    if constexpr (sizeof(long) < 8) type.narrow_name = type_name_in(signature, sizeof(long));
}

}  // namespace

bool Type::holds_unmanaged() const { return std::ranges::contains(reachable(), Kind::unmanaged, &Type::kind); }

bool Type::answers_to(std::string_view stored_name) const {
    if (!narrow_name.empty() && stored_name == narrow_name) return true;
    // A name may have changed more than once. No chain is longer than the list.
    for (std::size_t turn = 0; stored_name != name && turn < renamed.size(); ++turn) {
        const auto change = std::ranges::find(renamed, stored_name, &Renamed::from);
        if (change != renamed.end()) stored_name = change->to;
    }
    return stored_name == name;
}

std::vector<const Type*> Type::reachable() const {
    std::vector<const Type*> found{this};
    const auto note = [&](const Type* type) {
        if (!std::ranges::contains(found, type)) found.push_back(type);
    };
    for (std::size_t next = 0; next < found.size();) {
        const Type& type = *found[next++];
        if (type.element != nullptr) note(&type.element());
        for (const Field& field : type.fields) note(field.type);
    }
    return found;
}

void FieldLister::add_all(ValuesSignature names, const FieldKind* kinds, const void* const* fields, int count) {
    for (const std::string_view name : enumerators_in({names.text, names.size}, count)) {
        add(name.data(), name.size(), kinds->type, *fields++, kinds->keep);
        ++kinds;
    }
}

void FieldLister::add_next(const void* field, TypeRef type_ref, decltype(Type::Field::keep) keep) {
    const std::string_view name = names_;
    names_ += name.size() + 1;
    add(name.data(), name.size(), type_ref, field, keep);
}

void FieldLister::add(const char* letters, std::size_t length, TypeRef type_ref, const void* field,
                      decltype(Type::Field::keep) keep) {
    const std::string_view name(letters, length);
    const Type& type = type_ref();
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(field) - reinterpret_cast<std::uintptr_t>(sample_);
    RONDO_ASSERT(offset < record_.size, "{}::reflect lists '{}', which is not one of its own fields; list only members",
                 record_.name, name);
    RONDO_ASSERT(!std::ranges::contains(record_.fields, name, &Type::Field::name),
                 "{} has two fields called '{}'; rename one", record_.name, name);
    add_field(record_, {std::string(name), &type, offset, keep});
}

void add_field(Type& record, Type::Field field) {
    const Type& type = *field.type;
    record.has_kept = record.has_kept || field.keep != nullptr || type.has_kept;
    record.has_real = record.has_real || type.has_real;
    record.flat = record.flat && type.flat;
    add_spans(record.spans, type, field.offset);
    add_parts(record.parts, type, field.offset);
    if (!type.fixed_size) record.fixed_size.reset();
    if (record.fixed_size) *record.fixed_size += *type.fixed_size;
    record.fields.push_back(std::move(field));
}

Type number_type(Type::Kind kind, std::size_t size, std::size_t stored_size) {
    const char* name = kind == Type::Kind::boolean ? "bool" : kind == Type::Kind::real ? "real" : "integer";
    Type type{.kind = kind, .name = name, .size = size, .flat = size == stored_size, .fixed_size = stored_size};
    if (type.flat) type.spans = {{0, size}};
    type.has_real = kind == Type::Kind::real;
    return type;
}

Type enum_type(const char* signature, const Type& underlying, const EnumeratorRun* runs, std::size_t run_count) {
    std::vector<std::pair<std::int64_t, std::string_view>> named;
    for (const auto& [text, first, count] : std::span(runs, run_count)) {
        std::uint64_t bits = first;
        for (const std::string_view name : enumerators_in({text.text, text.size}, static_cast<int>(count))) {
            if (!name.empty()) named.emplace_back(integer_at(underlying, &bits), name);
            ++bits;
        }
    }
    compact_sort(named);

    Type type = underlying;
    set_name(type, signature);
    for (const auto& [value, name] : named) {
        type.enumerators.values.push_back(value);
        type.enumerators.names.push_back(name);
    }
    return type;
}

Type record_type(const RecordParts& parts) {
    // Only addresses are taken in the sample, so no constructor of the game's has to run or be compiled.
    std::vector<std::byte> storage(parts.size + parts.alignment);
    void* sample = storage.data();
    std::size_t room = storage.size();
    std::align(parts.alignment, parts.size, sample, room);

    Type type{.size = parts.size, .flat = true, .fixed_size = 0};
    type.renamed = parts.renamed;
    type.version = parts.version;
    type.migrate = parts.migrate;
    type.well_formed = parts.well_formed;
    type.from_text = parts.from_text;
    set_name(type, parts.signature);
    FieldLister lister(type, sample);
    parts.list(sample, lister);
    return type;
}

Type container_type(const ContainerParts& parts) {
    return {.kind = parts.kind,
            .name = parts.kind == Type::Kind::optional ? "optional"
                    : parts.kind == Type::Kind::map    ? "map"
                                                       : "list",
            .size = parts.size,
            .element = parts.element,
            .writable = parts.writable,
            .count = parts.count,
            .walk = parts.walk,
            .fill = parts.fill,
            .resize = parts.resize};
}

Type chunked_list_type(TypeRef element) {
    RONDO_ASSERT(element().fixed_size,
                 "a ChunkedList or ChunkedGrid cannot hold {}, which has an optional or a variant; use a flag or an "
                 "enum beside a plain field",
                 element().name);
    Type type{
        .kind = Type::Kind::list, .name = "list", .size = sizeof(ChunkTable), .chunked = true, .element = element};
    type.count = [](const void* list) { return chunk_table(list).size(); };
    type.walk = [](const void* list, RunVisitor visit) { chunk_table(list).walk(0, chunk_table(list).size(), visit); };
    type.fill = [](void* list, std::size_t count, ElementFiller set) {
        ChunkTable& table = chunk_table(list);
        std::vector<std::byte> item(table.layout().size);
        for (table.clear(); count > 0; --count) {
            table.layout().construct(item.data());
            set(item.data());
            if (!set.drops()) table.push_back(item.data());
        }
    };
    return type;
}

Type array_type(Type list, std::size_t length) {
    const Type& element = list.element();
    list.length = length;
    list.has_real = element.has_real;
    if (element.fixed_size) list.fixed_size = *element.fixed_size * length;
    list.flat = element.dense() || (element.flat && element.spans.size() * length <= most_array_spans);
    if (element.dense()) {
        list.spans = {{0, element.size * length}};
    } else {
        for (std::size_t i = 0; list.flat && i < length; ++i) add_spans(list.spans, element, i * element.size);
    }
    return list;
}

void add_alternative(Type& variant, const Type& alternative) {
    std::string name = alternative.name;
    for (int n = 2; std::ranges::contains(variant.fields, name, &Type::Field::name); ++n) {
        name = format_text("{}#{}", alternative.name, n);
    }
    variant.fields.push_back({name, &alternative});
}

}  // namespace rondo::detail
