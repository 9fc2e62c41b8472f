#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/grid_from_list.hpp>
#include <rondo/state/document/integer.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {
namespace {

using Tag = Document::Kind;

std::string shown(const Document& document) {
    if (document.kind == Tag::list) return format_text("a list of {}", document.items.size());
    if (document.kind == Tag::record) return "an object";
    const std::string json = print_json(document);
    return json.size() > 40 ? json.substr(0, 36) + "..." : json.substr(0, json.size() - 1);
}

std::string choices_in(const Type& type) {
    std::string names;
    const auto add = [&](std::string_view name) {
        if (!name.empty()) names.append(names.empty() ? "" : ", ").append(name);
    };
    for (const Type::Field& field : type.fields) add(field.name);
    for (const std::string_view name : type.enumerators.names) add(name);
    return names;
}

std::optional<double> real_in(const Document& document) {
    if (const auto number = document.number()) return number;
    if (document.text == "nan") return std::numeric_limits<double>::quiet_NaN();
    if (document.text == "inf") return std::numeric_limits<double>::infinity();
    if (document.text == "-inf") return -std::numeric_limits<double>::infinity();
    return {};
}

// The whole number that a document stands for: an integer, or a real such as 3.0.
Document integer_in(const Document& document) {
    if (document.kind != Tag::real) return {document.kind, document.bits};
    const auto real = std::bit_cast<double>(document.bits);
    const bool whole = std::abs(real) <= 0x1p53 && std::floor(real) == real;
    return whole ? Document::integer(static_cast<std::int64_t>(real)) : Document();
}

}  // namespace

void SchemaResolver::read(const Document& document, const Type& type, void* value) {
    if (!first_mismatch_ && unknown_fields_ == UnknownFields::refuse) return;
    if (provenance_ == nullptr) return read_value(document, type, value);

    Provenance::Outcome& outcome = provenance_->outcomes[{&document, &type}];
    Provenance::Outcome* const outer = std::exchange(outcome_, &outcome);
    const std::size_t unread = unread_;
    const std::size_t mismatches = mismatches_;
    read_value(document, type, value);
    outcome_ = outer;
    outcome.hash = hash_value(type, value);
    outcome.whole = unread_ == unread;
    outcome.holds_mismatch = mismatches_ != mismatches;
}

void SchemaResolver::read_value(const Document& document, const Type& type, void* value) {
    if (passed_lists != nullptr && document.kind == Tag::list && document.bits != 0 &&
        (type.kind != Type::Kind::optional || type.element().kind == Type::Kind::optional))
        return (*passed_lists)(document, type, value);
    if (document.kind == Tag::list && is_chunked_grid(type)) return read_grid(document, type, value);
    switch (type.kind) {
        case Type::Kind::boolean:
            if (document.kind == Tag::text && !type.enumerators.empty()) return read_integer(document, type, value);
            if (document.kind != Tag::boolean) return expected(document, "true or false");
            *static_cast<bool*>(value) = document.bits != 0;
            return;
        case Type::Kind::signed_integer:
        case Type::Kind::unsigned_integer:
            return read_integer(document, type, value);
        case Type::Kind::real:
            return read_real(document, type, value);
        case Type::Kind::text:
            if (document.kind != Tag::text) return expected(document, "a text in quotes");
            *static_cast<std::string*>(value) = document.text;
            return;
        case Type::Kind::record:
            return read_record(document, type, value);
        case Type::Kind::list:
        case Type::Kind::array:
            return read_list(document, type, value);
        case Type::Kind::optional:
            return read_optional(document, type, value);
        case Type::Kind::map:
            return read_map(document, type, value);
        case Type::Kind::variant:
            return read_variant(document, type, value);
        case Type::Kind::blob: {
            auto blob = Blob::from_hex(document.text);
            if (!blob || document.kind != Tag::text) return expected(document, "pairs of hex digits");
            *static_cast<Blob*>(value) = *std::move(blob);
            return;
        }
        case Type::Kind::unmanaged:
            return refuse("is Unmanaged, which cannot be stored; keep it out of stored values");
    }
}

void SchemaResolver::read_integer(const Document& document, const Type& type, void* value) {
    const auto named = type.enumerators.parse(document.text, type.size, renames_);
    const bool misspelt = named && !named->unknown.empty() && unknown_fields_ == UnknownFields::refuse;
    if (!misspelt &&
        set_integer(type, value, named ? number_document(type.kind, named->value) : integer_in(document))) {
        for (std::size_t i = 0; named && i < named->unknown.size(); ++i) {
            dropped(named->unknown[i]);
            if (outcome_ != nullptr) outcome_->unknown_flags.append("|").append(named->unknown[i]);
        }
    } else if (const std::string choices = choices_in(type); !choices.empty()) {
        expected(document, "one of: " + choices);
    } else {
        const bool is_signed = type.kind == Type::Kind::signed_integer;
        const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.size + (is_signed ? 1 : 0));
        expected(document,
                 format_text("a whole number from {} to {}", is_signed ? static_cast<std::int64_t>(~most) : 0, most));
    }
}

void SchemaResolver::read_real(const Document& document, const Type& type, void* value) {
    const auto real = real_in(document);
    if (!real) return expected(document, "a number");
    if (type.size == sizeof(double)) {
        *static_cast<double*>(value) = *real;
    } else if (std::isfinite(*real) && std::abs(*real) >= 0x1.ffffffp127) {
        expected(document, "a number that fits in a float");
    } else {
        *static_cast<float*>(value) = static_cast<float>(*real);
    }
}

void SchemaResolver::read_record(const Document& document, const Type& type, void* value) {
    if (type.from_text != nullptr && document.kind != Tag::record && document.kind != Tag::list) {
        const auto parsed = type.from_text(value, document.text);
        if (!parsed) return mismatch(format_text("{} {}", shown(document), parsed.error().message));
        if (document.kind != Tag::text) expected(document, "a text in quotes");
        return;
    }
    // A list gives every field in order, as [320, 180] does for a Vec2.
    const bool in_order = document.kind == Tag::list && document.items.size() == type.fields.size();
    if (!in_order && document.kind != Tag::record) return expected(document, "an object with: " + choices_in(type));

    const RenameScope scope(*this, type);
    // What a person wrote is for today's struct, unless it says otherwise.
    int version = unknown_fields_ == UnknownFields::refuse ? type.version : 0;
    FieldSet given;
    FieldSet settled;
    std::vector<std::string_view> unknown;
    for (std::size_t i = 0; i < document.items.size(); ++i) {
        const Type::Field* field = in_order ? &type.fields[i] : field_named(type, document.keys[i], i);
        if (field == nullptr && unknown_fields_ == UnknownFields::ignore)
            field = field_named(type, without_serial(document.keys[i]));
        if (field != nullptr) {
            // Builds that disagree on a field each add a value of their own. The oldest that fits has the longest past.
            const auto place = static_cast<std::size_t>(field - type.fields.data());
            if (settled.has(place)) {
                ++unread_;
                if (unknown_fields_ == UnknownFields::refuse)
                    return mismatch(format_text("has \"{}\" under its old name too; remove one", field->name));
                continue;
            }
            if (given.has(place)) forget(field->name);
            if (read_field(document, i, *field, value)) settled.add(place);
            given.add(place);
        } else if (document.keys[i] == version_key && document.items[i].kind == Tag::natural) {
            version =
                static_cast<int>(std::min<std::uint64_t>(document.items[i].bits, std::numeric_limits<int>::max()));
        } else {
            unknown.emplace_back(document.keys[i]);
        }
    }
    if (version != type.version) migrate(document, version, type, value, given, unknown);
    for (const std::string_view name : unknown) {
        if (unknown_fields_ == UnknownFields::refuse) {
            return mismatch(format_text("there is no field \"{}\"; there are: {}", name, choices_in(type)));
        }
        dropped(name);
    }
    end_record(type, value, given);
}

// A cell that is a struct or an array may be written as a list too.
void SchemaResolver::read_grid(const Document& list, const Type& type, void* value) {
    const Document* first = list.items.empty() ? nullptr : list.items.data();
    const bool rows = first != nullptr && first->kind == Tag::list &&
                      (type.fields[1].type->element().kind <= Type::Kind::real || first->items.empty() ||
                       first->items[0].kind >= Tag::text);
    const Document* next = rows ? first : &list;
    const auto read_next = [&](const Type& cells, void* to) { read(*next++, cells, to); };
    rows ? grid_from_rows(*this, type, value, list.items.size(), read_next)
         : grid_from_cells(*this, type, value, read_next);
}

// True unless a later value for the same field should take its place.
bool SchemaResolver::read_field(const Document& record, std::size_t item, const Type::Field& field, void* value) {
    const PathScope at(*this, field.name);
    void* target = static_cast<std::byte*>(value) + field.offset;
    const bool old_name = record.kind == Tag::record && without_serial(record.keys[item]) != field.name;
    const std::uint64_t before = old_name ? hash_value(*field.type, target) : 0;
    const std::size_t mismatches = mismatches_;
    read(record.items[item], *field.type, target);
    const bool only_default = old_name && mismatches_ == mismatches && hash_value(*field.type, target) == before &&
                              std::ranges::contains(std::span(record.keys).subspan(item), field.name);

    if (provenance_ != nullptr) {
        for (std::size_t i = 0; mismatches_ > 0 && i < item; ++i) {
            Provenance::Destination& earlier = provenance_->destinations[&record.items[i]];
            if (earlier.field == &field) earlier.field = nullptr;
        }
        provenance_->destinations[&record.items[item]] = {.field = &field, .consumed = only_default};
    }
    // A struct settles the mismatches of its fields among those, so one of them is no reason to pass over all of it.
    const bool whole_struct = field.type->kind == Type::Kind::record && record.items[item].kind == Tag::record;
    return (mismatches_ == mismatches || whole_struct) && !only_default;
}

void SchemaResolver::read_optional(const Document& document, const Type& type, void* value) {
    if (type.element().kind == Type::Kind::optional) return read_list(document, type, value);
    ContainerScope container(*this, type);
    container.next();
    const auto set = [&](void* element) { read(document, type.element(), element); };
    type.fill(value, document.kind == Tag::null ? 0 : 1, {set, &container.dropped});
}

void SchemaResolver::read_list(const Document& document, const Type& type, void* value) {
    if (document.kind != Tag::list) return expected(document, "a list");
    std::size_t count = document.items.size();
    if (type.kind == Type::Kind::array && count != type.length) {
        if (unknown_fields_ == UnknownFields::refuse)
            return expected(document, format_text("a list of {}", type.length));
        resized(count, type.length);
        count = std::min(count, type.length);
    }
    std::size_t next = 0;
    ContainerScope container(*this, type);
    const auto set = [&](void* element) {
        const PathScope at(*this, next);
        container.next();
        const Document& item = document.items[next++];
        read(item, type.element(), element);
        if (provenance_ == nullptr) return;
        provenance_->destinations[&item] = {.key = type.kind == Type::Kind::map ? key_hash(type.element(), element) : 0,
                                            .element = !container.dropped || type.kind == Type::Kind::array};
    };
    type.fill(value, count, {set, &container.dropped});
}

void SchemaResolver::read_map(const Document& document, const Type& type, void* value) {
    if (document.kind == Tag::list) return read_list(document, type, value);
    if (document.kind != Tag::record) return expected(document, "an object");
    const std::vector<Type::Field>& pair = type.element().fields;
    std::size_t next = 0;
    ContainerScope container(*this, type);
    const auto set = [&](void* element) {
        const PathScope at(*this, document.keys[next]);
        auto* bytes = static_cast<std::byte*>(element);
        container.next();
        container.in_key = true;
        Provenance::Outcome* const whole_map = std::exchange(outcome_, nullptr);
        Provenance* const provenance = std::exchange(provenance_, nullptr);  // a key is no part of the document
        read(Document::of_text(document.keys[next]), *pair[0].type, bytes + pair[0].offset);
        outcome_ = whole_map;
        provenance_ = provenance;
        container.in_key = false;
        const Document& item = document.items[next++];
        read(item, *pair[1].type, bytes + pair[1].offset);
        if (provenance_ != nullptr)
            provenance_->destinations[&item] = {.key = key_hash(type.element(), element),
                                                .element = !container.dropped};
    };
    type.fill(value, document.items.size(), {set, &container.dropped});
}

void SchemaResolver::read_variant(const Document& document, const Type& type, void* value) {
    const Type::Field* chosen = document.keys.size() == 1 ? field_named(type, document.keys[0]) : nullptr;
    if (chosen == nullptr) return expected(document, "an object with just one of: " + choices_in(type));
    const PathScope at(*this, chosen->name);
    if (provenance_ != nullptr) provenance_->destinations[document.items.data()].field = chosen;
    type.fill(value, chosen - type.fields.data(),
              [&](void* element) { read(document.items[0], *chosen->type, element); });
}

void SchemaResolver::expected(const Document& found, std::string_view wanted) {
    mismatch(format_text("found {} instead of {}", shown(found), wanted));
}

Expected<> from_document(const Document& document, const Type& type, void* value, UnknownFields unknown) {
    SchemaResolver resolver(unknown, "");
    resolver.read(document, type, value);
    return resolver.first_mismatch();
}

}  // namespace rondo::detail
