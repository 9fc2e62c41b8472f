#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail {
namespace {

// The schema's root is a variant. Each alternative is named by one of these, and a type's name.
constexpr std::string_view engine_role = "engine ";
constexpr std::string_view scene_role = "scene ";
constexpr std::string_view shared_role = "shared ";

struct NamedHash {
    std::string_view name;
    std::uint64_t hash = 0;
};

}  // namespace

TickHasher::TickHasher(const StoredShared& start) : start_(SharedState::restore(start).value_or(SharedState())) {}

// `hash_part(role, type, value)` gives nothing for a type that the recording's build lacked.
template <class HashPart>
std::uint32_t TickHasher::hash_parts(const GameState& state, const HashPart& hash_part) {
    const auto sealed = [](const std::optional<NamedHash>& part, std::uint64_t seed) {
        return checksum(bytes_of(part ? part->name : ""), part ? seed ^ part->hash : seed);
    };
    std::uint64_t hash = sealed(hash_part(engine_role, type_of<GameRecord>(), &state.record), 0);
    for (const std::vector<StackEntry>* scenes : {&state.stack, &state.leaving}) {
        for (const StackEntry& entry : *scenes) {
            hash = sealed(hash_part(engine_role, type_of<SceneRecord>(), &entry.record), hash);
            hash = sealed(hash_part(scene_role, entry.scene.type(), entry.scene.get()), hash);
        }
        hash += scenes->size();
    }
    state.shared.each_hashed([&](const SharedState::Hashed& one) {
        const std::optional<NamedHash> part = one.value != nullptr
                                                  ? hash_part(shared_role, one.value->type(), one.value->get())
                                                  : std::optional(NamedHash{one.name, one.packed->hash});
        const auto began_so = [&](const SharedType* type) {
            if (one.value != nullptr ? !one.value->holds(type->box.tag) : !type->box.type().answers_to(one.name))
                return false;
            const auto [first, is_new] = first_hashes_.try_emplace({type, one.player});
            if (is_new) {
                const Boxed value = start_.first_value(*type, one.player);
                first->second = hash_part(shared_role, value.type(), value.get()).transform([](const NamedHash& named) {
                    return named.hash;
                });
            }
            return first->second == part->hash;
        };
        if (part && std::ranges::none_of(types_, began_so))
            hash += sealed(part, static_cast<std::uint64_t>(one.player));
    });
    return static_cast<std::uint32_t>(hash);
}

std::uint32_t TickHasher::hash(const GameState& state) {
    return hash_parts(state, [](std::string_view /*role*/, const Type& type, const void* value) {
        return std::optional(NamedHash{type.name, hash_value(type, value)});
    });
}

Blob tick_hash_schema(const SceneList& scenes, std::span<const SharedType* const> shared) {
    Type all{.kind = Type::Kind::variant};
    const auto add = [&](std::string_view role, const Type& type) {
        all.fields.push_back({std::string(role) + type.name, &type});
    };
    add(engine_role, type_of<GameRecord>());
    add(engine_role, type_of<SceneRecord>());
    for (const SceneType* scene : scenes.types) {
        if (!scene->local) add(scene_role, scene->box->type());
    }
    for (const SharedType* value : shared) {
        if (value->lifetime != SharedFor::settings) add(shared_role, value->box.type());
    }
    return Blob(Schema::describe(all));
}

RecordedHasher::RecordedHasher(const Blob& schema, const SceneList& scenes, const StoredShared& start)
    : hasher_(start), schema_(Schema::read(schema.bytes())) {
    const std::vector<const SharedType*> shared = known_shared_types();
    unedited_ = std::ranges::equal(schema.bytes(), tick_hash_schema(scenes, shared).bytes());
    if (!schema_) {
        gap_ = "its hashes are of an earlier release";
        return;
    }
    // Unlike a scene that is gone, such a value may have been in any tick.
    for (const StoredType::Field& part : schema_->root().fields) {
        if (!part.name.starts_with(shared_role)) continue;
        const std::string_view name = std::string_view(part.name).substr(shared_role.size());
        const auto is_it = [&](const SharedType* today) {
            return today->lifetime != SharedFor::settings && today->box.type().answers_to(name);
        };
        if (std::ranges::none_of(shared, is_it))
            gap_ = format_text("{} is no longer a shared value of the world", name);
    }
}

Expected<std::uint32_t> RecordedHasher::hash(const GameState& state) {
    if (unedited_) return hasher_.hash(state);
    std::string_view gap = gap_;
    if (!gap.empty()) return fail("{}", gap);

    const std::uint32_t whole = hasher_.hash_parts(
        state, [&](std::string_view role, const Type& type, const void* value) -> std::optional<NamedHash> {
            Known* known = find(role, type);
            if (known == nullptr) return {};
            const Projection::Hash part = known->projection.hash(value);
            if (gap.empty()) gap = part.gap;
            return NamedHash{known->name, part.value};
        });
    if (!gap.empty()) return fail("{}", gap);
    return whole;
}

RecordedHasher::Known* RecordedHasher::find(std::string_view role, const Type& type) {
    const auto [place, is_new] = known_.try_emplace({role, &type});
    std::optional<Known>& known = place->second;
    for (std::size_t i = 0; is_new && i < schema_->root().fields.size(); ++i) {
        const StoredType::Field& part = schema_->root().fields[i];
        if (!part.name.starts_with(role)) continue;
        const std::string_view name = std::string_view(part.name).substr(role.size());
        if (name == type.name || (!known && type.answers_to(name)))
            known = Known{name, Projection(*schema_, (*schema_)[part.type], type)};
    }
    return known ? &*known : nullptr;
}

}  // namespace rondo::detail
