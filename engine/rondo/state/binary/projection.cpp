#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/list_digest.hpp>
#include <rondo/state/binary/projection.hpp>
#include <rondo/state/document/diff.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {
namespace {

bool is_whole_number(Type::Kind kind) {
    return kind == Type::Kind::signed_integer || kind == Type::Kind::unsigned_integer;
}

bool is_list_or_array(Type::Kind kind) { return kind == Type::Kind::list || kind == Type::Kind::array; }

bool have_one_shape(Type::Kind a, Type::Kind b) {
    return a == b || (is_whole_number(a) && is_whole_number(b)) || (is_list_or_array(a) && is_list_or_array(b));
}

bool can_hold(const StoredType& stored, Type::Kind kind, std::int64_t number) {
    const bool was_signed = stored.kind == Type::Kind::signed_integer;
    if (number < 0 && was_signed != (kind == Type::Kind::signed_integer)) return false;
    const std::size_t unused = 64 - 8 * stored.size;
    const std::uint64_t shifted = static_cast<std::uint64_t>(number) << unused;
    return number ==
           (was_signed ? static_cast<std::int64_t>(shifted) >> unused : static_cast<std::int64_t>(shifted >> unused));
}

}  // namespace

// One place in the stored value, and what is there today. It is planned when a value first reaches it, since a type
// may hold itself.
struct Projection::Node {
    const StoredType* stored = nullptr;
    const Type* type = nullptr;  // null if nothing is there
    std::size_t offset = 0;      // in a struct, or an alternative's stored index
    std::string path{};
    bool in_key = false;  // whether a map or a set is sorted by it

    bool planned = false;
    bool unedited = false;
    std::string gap{};
    std::vector<Node> parts{};  // the stored fields, today's alternatives, or the element
    Enumerators renumbered{};   // the stored numbers under today's names, if any has changed
};

class Projection::Walk {
public:
    Walk(const Schema& schema, Bytes& flat) : schema_(schema), out_(flat), resolver_(UnknownFields::ignore, "") {}

    // Writes the stored flat form of `count` values that lie side by side.
    void put(Node& node, const void* first, std::size_t count) {
        if (count == 0) return;
        if (!std::exchange(node.planned, true)) plan(node);
        if (gap_.empty()) gap_ = node.gap;
        if (node.type == nullptr) return;

        const auto* value = static_cast<const std::byte*>(first);
        if (node.unedited) return gather(*node.type, value, count, extend(*node.type->fixed_size * count));
        for (; count > 0; --count, value += node.type->size) put_one(node, value);
    }

    [[nodiscard]] Hash finish(std::uint64_t seed) const {
        return {checksum(std::span(out_).first(used_), mismatch_ ? ~seed : seed), gap_};
    }

private:
    void plan(Node& node) {
        const StoredType& stored = *node.stored;
        if (node.type == nullptr || !have_one_shape(stored.kind, node.type->kind)) {
            const bool was_hashed = stored.kind != Type::Kind::unmanaged && stored.fixed_size != 0;
            if (was_hashed) leave_gap(node, node.type == nullptr ? "no longer exists" : "has another type");
            node.type = nullptr;
            return;
        }
        const Type& type = *node.type;
        node.unedited = schema_.is_unedited(stored, type);
        if (node.unedited) return;

        if (type.kind == Type::Kind::record) {
            plan_fields(node);
        } else if (type.kind == Type::Kind::variant) {
            plan_alternatives(node);
        } else if (type.element != nullptr) {
            if (stored.kind == type.kind && type.kind == Type::Kind::array && type.length < stored.size)
                leave_gap(node, "has fewer items");
            node.parts.push_back({&schema_[stored.element], &type.element(), 0,
                                  node.path + (type.kind == Type::Kind::optional ? "" : "[]"),
                                  node.in_key || !type.writable});
            if (type.kind == Type::Kind::map) plan_entry(node.parts[0]);
        } else if (type.kind == Type::Kind::real) {
            if (type.size < stored.size) leave_gap(node, "has less precision");
        } else if (!type.enumerators.empty()) {
            plan_enumerators(node);
        }
    }

    void plan_fields(Node& node) {
        if (node.stored->version != node.type->version) leave_gap(node, "has another saved_version");
        const SchemaResolver::RenameScope scope(resolver_, *node.type);
        std::vector<bool> taken(node.type->fields.size());
        for (const StoredType::Field& was : node.stored->fields) {
            const Type::Field* is = resolver_.field_named(*node.type, was.name, node.parts.size());
            // Two fields may have been renamed to one.
            if (is != nullptr && taken[is - node.type->fields.data()]) is = nullptr;
            if (is != nullptr) taken[is - node.type->fields.data()] = true;
            node.parts.push_back({&schema_[was.type], is != nullptr ? is->type : nullptr,
                                  is != nullptr ? is->offset : 0,
                                  node.path + path_step(*node.type, is != nullptr ? is->name : was.name), node.in_key});
        }
    }

    void plan_entry(Node& entry) {
        entry.planned = true;
        plan(entry);
        if (!entry.parts.empty()) entry.parts[0].in_key = true;
    }

    void plan_alternatives(Node& node) {
        node.parts.resize(node.type->fields.size());
        for (std::size_t index = 0; index < node.stored->fields.size(); ++index) {
            const StoredType::Field& was = node.stored->fields[index];
            const Type::Field* is = resolver_.field_named(*node.type, was.name, index);
            if (is == nullptr) continue;
            const auto choice = static_cast<std::size_t>(is - node.type->fields.data());
            node.parts[choice] = {&schema_[was.type], is->type, index, node.path + path_step(*node.type, is->name),
                                  node.in_key};
            if (node.in_key && choice != index) leave_gap(node, "sorts in another order");
        }
    }

    void plan_enumerators(Node& node) {
        const Enumerators& today = node.type->enumerators;
        Enumerators stored = node.stored->enumerators;
        bool changed = false;
        std::vector<std::int64_t> numbers;
        for (std::size_t i = 0; i < stored.values.size(); ++i) {
            const auto now = today.parse(stored.names[i], node.type->size, resolver_.renames());
            if (!now) continue;
            stored.names[i] = today.name_of(now->value);
            numbers.push_back(now->value);
            changed = changed || now->value != stored.values[i];
        }
        if (changed) node.renumbered = std::move(stored);
        if (node.in_key && !std::ranges::is_sorted(numbers)) leave_gap(node, "sorts in another order");
    }

    static void leave_gap(Node& node, std::string_view cause) { node.gap = format_text("{} {}", node.path, cause); }

    void put_one(Node& node, const std::byte* value) {
        const Type& type = *node.type;
        switch (type.kind) {
            case Type::Kind::boolean:
            case Type::Kind::signed_integer:
            case Type::Kind::unsigned_integer:
                return put_integer(node, integer_at(type, value));
            case Type::Kind::real: {
                const void* real = value;
                const double wide =
                    type.size == sizeof(float) ? *static_cast<const float*>(real) : *static_cast<const double*>(real);
                return node.stored->size == sizeof(float) ? put_number(static_cast<float>(wide)) : put_number(wide);
            }
            case Type::Kind::text: {
                const auto& text = *reinterpret_cast<const std::string*>(value);
                put_count(text.size());
                std::ranges::copy(bytes_of(text), extend(text.size()));
                return;
            }
            case Type::Kind::blob:
                put_count(reinterpret_cast<const Blob*>(value)->size());
                return put_number(reinterpret_cast<const Blob*>(value)->hash());
            case Type::Kind::record: {
                const SchemaResolver::RenameScope scope(resolver_, type);
                for (Node& field : node.parts) put(field, value + field.offset, 1);
                return;
            }
            case Type::Kind::variant: {
                Node& chosen = node.parts[type.count(value)];
                mismatch_ = mismatch_ || chosen.stored == nullptr;
                put_count(chosen.offset);
                if (chosen.stored != nullptr) put_elements(type, value, chosen, 1);
                return;
            }
            case Type::Kind::unmanaged:
                return;
            default:
                return put_container(node, value);
        }
    }

    void put_integer(const Node& node, std::int64_t number) {
        const std::string name = node.renumbered.empty() ? "" : node.type->enumerators.text_of(number, node.type->size);
        if (name.empty()) {
            mismatch_ = mismatch_ || !can_hold(*node.stored, node.type->kind, number);
        } else if (const auto was = node.renumbered.parse(name, node.stored->size, {}); was && was->unknown.empty()) {
            number = was->value;
        } else {
            mismatch_ = true;
        }
        std::memcpy(extend(node.stored->size), &number, node.stored->size);
    }

    // The items that an array has gained are new fields like any others.
    void put_container(Node& node, const std::byte* value) {
        std::size_t count = node.type->count(value);
        if (node.stored->kind != Type::Kind::array) {
            put_count(count);
        } else if (node.type->kind == Type::Kind::array) {
            count = std::min(count, node.stored->size);
        } else {
            mismatch_ = mismatch_ || count != node.stored->size;
        }
        if (!node.stored->chunked) return put_elements(*node.type, value, node.parts[0], count);

        const Type& element = node.type->element();
        if (node.type->chunked && schema_.is_unedited(*node.parts[0].stored, element))
            return put_number(digest_of(element, chunk_table(value)).hash);
        const std::size_t start = used_;
        put_elements(*node.type, value, node.parts[0], count);
        put_number(hash_groups(ByteView(out_).first(std::exchange(used_, start)).subspan(start), count));
    }

    void put_elements(const Type& container, const std::byte* value, Node& element, std::size_t left) {
        container.walk(value, [&](const void* first, std::size_t count) {
            count = std::min(count, left);
            put(element, first, count);
            left -= count;
        });
    }

    void put_count(std::size_t count) { put_number(static_cast<std::uint32_t>(count)); }
    void put_number(auto number) { std::memcpy(extend(sizeof number), &number, sizeof number); }

    std::byte* extend(std::size_t size) {
        const std::size_t needed = used_ + size;
        if (needed > out_.size()) out_.resize(std::max(needed, 2 * out_.size()));
        return out_.data() + std::exchange(used_, used_ + size);
    }

    const Schema& schema_;
    Bytes& out_;
    std::size_t used_ = 0;
    SchemaResolver resolver_;
    std::string_view gap_;
    bool mismatch_ = false;
};

Projection::Projection(const Schema& schema, const StoredType& stored, const Type& type)
    : schema_(&schema), root_(std::make_unique<Node>(Node{&stored, &type, 0, type.name})) {}

Projection::Projection(Projection&&) noexcept = default;
Projection& Projection::operator=(Projection&&) noexcept = default;
Projection::~Projection() = default;

Projection::Hash Projection::hash(const void* value, std::uint64_t seed) {
    Walk walk(*schema_, flat_);
    walk.put(*root_, value, 1);
    return walk.finish(seed);
}

}  // namespace rondo::detail
