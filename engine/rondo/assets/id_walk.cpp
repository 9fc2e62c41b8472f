#include <algorithm>

#include <rondo/assets/id_walk.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

void add_id_offsets(const Type& type, std::size_t offset, const std::set<const Type*>& holders,
                    std::vector<std::size_t>& offsets) {
    if (!holders.contains(&type)) return;
    if (&type == &type_of<AssetId>()) return offsets.push_back(offset);
    for (const Type::Field& field : type.fields) add_id_offsets(*field.type, offset + field.offset, holders, offsets);
    for (std::size_t i = 0; i < type.length; ++i)
        add_id_offsets(type.element(), offset + i * type.element().size, holders, offsets);
}

}  // namespace

IdWalk::IdWalk(const Type& root, std::string name) : name_(std::move(name)) {
    const std::vector<const Type*> types = root.reachable();
    const auto leads_to_id = [&](const Type* type) {
        return type == &type_of<AssetId>() || (type->element != nullptr && holders_.contains(&type->element())) ||
               std::ranges::any_of(type->fields, [&](const auto& field) { return holders_.contains(field.type); });
    };
    for (std::size_t known = types.size() + 1; known != holders_.size();) {
        known = holders_.size();
        for (const Type* type : types) {
            if (leads_to_id(type)) holders_.insert(type);
        }
    }
}

void IdWalk::walk(const Type& type, const void* value, Visitor visit, Whole whole) {
    if (!holders_.contains(&type)) return;
    if (&type == &type_of<AssetId>() || (whole != nullptr && whole(type, value))) return visit(type, value);
    const auto enter = [&](const Type::Field& field, const void* part) {
        steps_.push_back({field.name});
        walk(*field.type, part, visit, whole);
        steps_.pop_back();
    };
    if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields) enter(field, static_cast<const std::byte*>(value) + field.offset);
    } else if (type.kind == Type::Kind::variant) {
        type.walk(value, [&](const void* part, std::size_t) { enter(type.fields[type.count(value)], part); });
    } else if (type.kind == Type::Kind::optional) {
        type.walk(value, [&](const void* part, std::size_t) { walk(type.element(), part, visit, whole); });
    } else {
        std::size_t index = 0;
        type.walk(value, [&](const void* run, std::size_t count) {
            walk_run(type.element(), run, count, index, visit, whole);
            index += count;
        });
    }
}

void IdWalk::walk_run(const Type& element, const void* first, std::size_t count, std::size_t index, Visitor visit,
                      Whole whole) {
    const std::vector<std::size_t>* offsets = element.fixed_size ? &offsets_in(element) : nullptr;
    for (const auto* item = static_cast<const std::byte*>(first); count > 0; --count, ++index, item += element.size) {
        const auto is_known = [&](std::size_t offset) {
            const AssetId& id = *reinterpret_cast<const AssetId*>(item + offset);
            return !id || lately_seen_[id.hash() % lately_seen_.size()] == id;
        };
        if (offsets != nullptr && std::ranges::all_of(*offsets, is_known)) continue;
        steps_.push_back({{}, index});
        walk(element, item, visit, whole);
        steps_.pop_back();
    }
}

bool IdWalk::first_sight(const void* id) {
    const AssetId own = *static_cast<const AssetId*>(id);
    lately_seen_[own.hash() % lately_seen_.size()] = own;
    return own && seen_.insert(own).second;
}

std::string IdWalk::field() const {
    std::string path = name_;
    for (const auto& [name, index] : steps_)
        path += name.empty() ? format_text("[{}]", index) : format_text(".{}", name);
    return path;
}

const std::vector<std::size_t>& IdWalk::offsets_in(const Type& element) {
    const auto [known, is_new] = offsets_.try_emplace(&element);
    if (is_new) add_id_offsets(element, 0, holders_, known->second);
    return known->second;
}

}  // namespace rondo::detail
