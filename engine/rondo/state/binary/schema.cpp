#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/schema.hpp>

namespace rondo::detail {
namespace {

using TypeKind = Type::Kind;

// In the place of an enumerator's two bytes, it says that eight follow.
constexpr std::int16_t wide_enumerator = std::numeric_limits<std::int16_t>::min();

// The kind byte of a `ChunkedList`, which is a list with a hash of its own.
constexpr auto chunked_kind = static_cast<TypeKind>(13);

using TypePlaces = std::map<const Type*, std::size_t>;

// What a type holds in place comes before it, so a reader knows that no type can hold itself.
void list_in_order(const Type& type, std::vector<const Type*>& order) {
    if (std::ranges::contains(order, &type)) return;
    for (const Type::Field& field : type.fields) list_in_order(*field.type, order);
    if (type.kind == TypeKind::array) list_in_order(type.element(), order);
    order.push_back(&type);
}

void put_type(ByteWriter& out, const Type& type, const TypePlaces& places) {
    out.put(type.chunked ? chunked_kind : type.kind);
    if (type.kind <= TypeKind::real) {
        const auto& [values, names] = type.enumerators;
        out.put_varint(*type.fixed_size);
        out.put_varint(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            const bool wide = values[i] <= wide_enumerator || !std::in_range<std::int16_t>(values[i]);
            out.put(wide ? wide_enumerator : static_cast<std::int16_t>(values[i]));
            if (wide) out.put(values[i]);
            out.put_text(names[i]);
        }
    } else if (type.kind == TypeKind::record || type.kind == TypeKind::variant) {
        out.put_varint(type.version);
        out.put_varint(type.fields.size());
        for (const Type::Field& field : type.fields) {
            out.put_text(field.name);
            out.put_varint(2 * places.at(field.type) + (field.keep != nullptr ? 1 : 0));
        }
    } else if (type.element != nullptr) {
        out.put_varint(places.at(&type.element()));
        if (type.kind == TypeKind::array) out.put_varint(type.length);
    }
}

// Anything above `most` spoils the reader.
std::size_t get_up_to(ByteReader& in, std::size_t most) {
    const std::uint64_t number = in.get_varint();
    if (number <= most) return static_cast<std::size_t>(number);
    in.get_bytes(std::numeric_limits<std::uint64_t>::max());
    return 0;
}

bool read_number(ByteReader& in, StoredType& type) {
    type.fixed_size = type.size = get_up_to(in, 8);
    auto& [values, names] = type.enumerators;
    for (std::size_t left = get_up_to(in, in.remaining()); left > 0 && in.ok(); --left) {
        const auto narrow = in.get<std::int16_t>();
        const std::int64_t value = narrow == wide_enumerator ? in.get<std::int64_t>() : narrow;
        if (!values.empty() && value <= values.back()) return false;
        values.push_back(value);
        names.push_back(in.get_text());
    }
    if (type.kind == TypeKind::boolean) return type.size == 1;
    return type.kind == TypeKind::real ? type.size == 4 || type.size == 8 : std::has_single_bit(type.size);
}

}  // namespace

Bytes Schema::describe(const Type& type) {
    std::vector<const Type*> order;
    for (const Type* part : type.reachable()) list_in_order(*part, order);
    TypePlaces places;
    for (const Type* part : order) places.emplace(part, places.size());

    // Types that are described alike share a place, which can make those that hold them alike in turn. So the bytes do
    // not depend on whether two types are one, as `std::size_t` and `std::uint64_t` are on only some machines.
    for (std::size_t count = order.size();;) {
        ByteWriter out;
        out.put_varint(count);
        out.put_varint(places.at(&type));
        std::map<std::string, std::size_t> distinct;
        TypePlaces shared;
        for (const Type* part : order) {
            ByteWriter one;
            put_type(one, *part, places);
            const auto [entry, is_new] = distinct.try_emplace(std::string(text_of(one.take())), distinct.size());
            if (is_new) out.put_bytes(bytes_of(entry->first));
            shared.emplace(part, entry->second);
        }
        if (std::exchange(count, distinct.size()) == distinct.size()) return out.take();
        places = std::move(shared);
    }
}

Schema Schema::of(const Type& type) {
    auto schema = read(describe(type));
    RONDO_ASSERT(schema, "{} cannot be stored; keep a value under {} bytes, and nest at most {} structs", type.name,
                 max_flat_size, max_depth);
    return *std::move(schema);
}

std::optional<Schema> Schema::read(ByteView bytes) {
    Schema schema;
    schema.bytes_ = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
    ByteReader in(*schema.bytes_);
    const std::size_t count = get_up_to(in, max_types);
    if (count == 0) return {};
    schema.root_ = get_up_to(in, count - 1);
    while (schema.types_.size() < count) {
        if (!schema.read_type(in, count) || !in.ok()) return {};
    }
    if (in.remaining() != 0) return {};

    for (const StoredType& type : schema.types_) {
        const StoredType& element = schema[type.element];
        if (type.chunked && !element.fixed_size) return {};
        if (type.kind == TypeKind::map && (element.kind != TypeKind::record || element.fields.size() != 2)) return {};
    }
    return schema;
}

bool Schema::same_as(const Schema& other) const {
    std::set<std::pair<std::size_t, std::size_t>> seen;
    for (std::vector waiting{std::pair{root_, other.root_}}; !waiting.empty();) {
        const auto places = waiting.back();
        waiting.pop_back();
        if (!seen.insert(places).second) continue;
        const StoredType& a = types_[places.first];
        const StoredType& b = other[places.second];
        if (a.kind != b.kind || a.size != b.size || a.version != b.version || a.enumerators != b.enumerators ||
            a.chunked != b.chunked || a.fields.size() != b.fields.size())
            return false;
        for (std::size_t i = 0; i < a.fields.size(); ++i) {
            if (a.fields[i].name != b.fields[i].name || a.fields[i].kept != b.fields[i].kept) return false;
            waiting.emplace_back(a.fields[i].type, b.fields[i].type);
        }
        if (a.kind >= TypeKind::list && a.kind <= TypeKind::map) waiting.emplace_back(a.element, b.element);
    }
    return true;
}

bool Schema::is_unedited(const StoredType& stored, const Type& type) const {
    if (!type.flat || stored.kind != type.kind || stored.version != type.version) return false;
    if (type.kind <= Type::Kind::real) return stored.size == type.size && stored.enumerators == type.enumerators;
    if (type.kind == Type::Kind::array)
        return stored.size == type.length && is_unedited(types_[stored.element], type.element());
    return std::ranges::equal(stored.fields, type.fields, [&](const StoredType::Field& was, const Type::Field& is) {
        return was.name == is.name && is_unedited(types_[was.type], *is.type);
    });
}

bool Schema::read_type(ByteReader& in, std::size_t count) {
    const std::size_t earlier = types_.size();
    StoredType& type = types_.emplace_back(in.get<TypeKind>());
    if (type.kind <= TypeKind::real) return read_number(in, type);
    type.chunked = type.kind == chunked_kind;
    if (type.chunked) type.kind = TypeKind::list;

    bool fixed = type.kind == TypeKind::record || type.kind == TypeKind::array;
    std::uint64_t size = 0;
    const auto add = [&](std::size_t part, std::uint64_t times) {
        type.depth = std::max(type.depth, types_[part].depth + 1);
        fixed = fixed && types_[part].fixed_size;
        size += types_[part].fixed_size.value_or(0) * times;
    };
    switch (type.kind) {
        case TypeKind::record:
        case TypeKind::variant:
            type.version = static_cast<int>(get_up_to(in, std::numeric_limits<int>::max()));
            for (std::size_t left = get_up_to(in, in.remaining()); left > 0 && in.ok(); --left) {
                const std::string_view name = in.get_text();
                const std::size_t code = get_up_to(in, 2 * count);
                if (code / 2 >= earlier) return false;
                type.fields.push_back({std::string(name), code / 2, code % 2 != 0});
                add(code / 2, 1);
            }
            break;
        case TypeKind::array:
            type.element = get_up_to(in, count - 1);
            type.size = get_up_to(in, max_flat_size);
            if (type.element >= earlier) return false;
            add(type.element, type.size);
            break;
        case TypeKind::list:
        case TypeKind::optional:
        case TypeKind::map:
            type.element = get_up_to(in, count - 1);
            break;
        default:
            return type.kind <= TypeKind::unmanaged;
    }
    if (fixed) type.fixed_size = static_cast<std::size_t>(size);
    return type.depth <= max_depth && (!fixed || size <= max_flat_size);
}

}  // namespace rondo::detail
