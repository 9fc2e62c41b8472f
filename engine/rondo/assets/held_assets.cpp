#include <algorithm>
#include <map>
#include <set>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/assets/catalog.hpp>
#include <rondo/assets/held_assets.hpp>
#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/reflect/reflect.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {
namespace {

struct AssetKind {
    PakKind kind;
    std::string_view noun;
    bool vital = false;  // asking for one that is missing ends the game
};

constexpr AssetKind asset_kinds[] = {{map_kind, "map", true}, {data_kind, "data", true}, {sprite_kind, "sprite"},
                                     {sound_kind, "sound"},   {font_kind, "font"},       {shader_kind, "shader"},
                                     {file_kind, "file"}};

// Finds the `AssetId`s of values of one type.
class IdWalk {
public:
    using Visitor = Callback<const Type&, const void*>;

    explicit IdWalk(const Type& root) : root_(root) {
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

    // Shows `visit` each id, and each container for which `whole` holds in the place of what is in it.
    void walk(const Type& type, const void* value, Visitor visit, bool (*whole)(const Type&) = nullptr) {
        if (!holders_.contains(&type)) return;
        if (&type == &type_of<AssetId>() || (whole != nullptr && whole(type))) return visit(type, value);
        const auto enter = [&](Step step, const Type& inner, const void* part) {
            steps_.push_back(step);
            walk(inner, part, visit, whole);
            steps_.pop_back();
        };
        if (type.kind == Type::Kind::record) {
            for (const Type::Field& field : type.fields) {
                enter({field.name}, *field.type, static_cast<const std::byte*>(value) + field.offset);
            }
        } else if (type.kind == Type::Kind::variant) {
            const Type::Field& chosen = type.fields[type.count(value)];
            type.walk(value, [&](const void* part, std::size_t) { enter({chosen.name}, *chosen.type, part); });
        } else if (type.kind == Type::Kind::optional) {
            type.walk(value, [&](const void* part, std::size_t) { walk(type.element(), part, visit, whole); });
        } else {
            const Type& element = type.element();
            std::size_t index = 0;
            type.walk(value, [&](const void* run, std::size_t count) {
                for (std::size_t i = 0; i < count; ++i) {
                    enter({{}, index++}, element, static_cast<const std::byte*>(run) + i * element.size);
                }
            });
        }
    }

    // Shows `visit` each distinct id that is set, while `field` is the first that holds it.
    void each_id(const void* value, Callback<AssetId> visit) {
        std::set<AssetId> seen{AssetId()};
        walk(root_, value, [&](const Type& /*type*/, const void* part) {
            const AssetId id = *static_cast<const AssetId*>(part);
            if (seen.insert(id).second) visit(id);
        });
    }

    [[nodiscard]] std::string field() const {
        std::string path = root_.name;
        for (const auto& [name, index] : steps_) {
            path += name.empty() ? format_text("[{}]", index) : format_text(".{}", name);
        }
        return path;
    }

private:
    struct Step {
        std::string_view name;
        std::size_t index = 0;
    };

    const Type& root_;
    std::set<const Type*> holders_;
    std::vector<Step> steps_;
};

std::uint64_t present_hash(std::uint64_t hash, const Pak& pak) {
    const std::optional<FormerName> was = pak.former(HashedName(hash));
    return was && !was->shared && !was->present.empty() ? hash_name(was->present) : hash;
}

// It lies in a value that is not const, though a walk shows it so.
void rename_id(const void* place, const Pak& pak) {
    AssetId& id = *static_cast<AssetId*>(const_cast<void*>(place));
    id = HashedName(present_hash(id.hash(), pak));
}

// Whether the manifest says that an asset, or a folder that it was in, is gone on purpose.
bool was_removed(std::string_view name, const Pak& pak) {
    for (; !name.empty(); name = name.substr(0, name.contains('/') ? name.rfind('/') : 0)) {
        if (const std::optional<FormerName> was = pak.former(name); was && was->present.empty()) return true;
    }
    return false;
}

// Says whether it changed anything.
bool rename_in(Document& document, const Pak& pak) {
    if (document.keys.size() == 1 && document.keys[0] == "hash" && document.items[0].kind == Document::Kind::natural) {
        std::uint64_t& hash = document.items[0].bits;
        const std::uint64_t before = std::exchange(hash, present_hash(hash, pak));
        return hash != before;
    }
    bool changed = false;
    for (Document& item : document.items) changed = rename_in(item, pak) || changed;
    return changed;
}

// Whether an id means anything that a pak can tell: an asset, a group, a string, or a sheet's tag or slice.
bool names_something(AssetId id, const Catalog& assets) {
    const Pak& pak = pak_of(assets);
    const auto is_entry = [&](const AssetKind& each) { return !pak.name_of(each.kind, id).empty(); };
    const auto is_label = [&](const LoadedSheet& sheet) {
        return std::ranges::contains(sheet.tag_hashes, id.hash()) ||
               std::ranges::contains(sheet.slice_hashes, id.hash());
    };
    constexpr AssetId buses[] = {"master", "music", "effects"};
    return std::ranges::any_of(asset_kinds, is_entry) || pak.former(id) || pak.group(id.hash()) != nullptr ||
           strings_of(assets).find(assets.language(), id.hash()) || std::ranges::contains(buses, id) ||
           std::ranges::any_of(contents_of(assets).sheets, is_label);
}

}  // namespace

HeldAssets held_assets(const Type& type, const void* value, const Pak& pak) {
    HeldAssets held{pak.identity()};
    IdWalk ids(type);
    ids.each_id(value, [&](AssetId id) {
        for (const AssetKind& each : asset_kinds) {
            if (pak.name_of(each.kind, pak.present_name(each.kind, id)).empty()) continue;
            const std::string_view own = pak.name_of(each.kind, id);
            held.assets.push_back({std::string(own.empty() ? pak.name_of(former_name_kind, id) : own),
                                   static_cast<std::uint32_t>(each.kind), ids.field()});
        }
    });
    return held;
}

void follow_renames(const Type& type, void* value, const Pak& pak) {
    if (pak.entries(former_name_kind).empty()) return;
    // A set or a map is in the order of its keys, so it is built again.
    const auto is_ordered = [](const Type& part) {
        return part.kind == Type::Kind::map || !part.writable || part.chunked;
    };
    const auto rename = [&](const Type& part, const void* place) {
        void* own = const_cast<void*>(place);  // it lies within `value`
        if (&part == &type_of<AssetId>()) {
            rename_id(own, pak);
        } else if (part.chunked) {
            ChunkTable& list = chunk_table(own);
            Bytes item(list.layout().size);
            IdWalk ids(part.element());
            for (std::size_t i = 0; i < list.size(); ++i) {
                std::memcpy(item.data(), list.at(i, list.layout()), item.size());
                ids.walk(part.element(), item.data(),
                         [&](const Type& /*type*/, const void* id) { rename_id(id, pak); });
                list.set(i, item.data());
            }
        } else if (Document document = to_document(part, own); rename_in(document, pak)) {
            // It cannot fail, as the document has just come of this value.
            [[maybe_unused]] const Expected<> read = from_document(document, part, own, UnknownFields::ignore);
        }
    };
    IdWalk(type).walk(type, value, rename, is_ordered);
}

Expected<std::vector<std::string>> adopt_assets(const Type& type, void* value, const HeldAssets& held,
                                                const Catalog& assets) {
    const Pak& pak = pak_of(assets);
    if (held.pak == pak.identity()) return {};

    // Only what the value still holds counts, and by today's fields: its struct may have changed too.
    std::multimap<std::uint64_t, const HeldAssets::Asset*> stored;
    for (const HeldAssets::Asset& asset : held.assets) stored.emplace(hash_name(asset.name), &asset);
    HeldAssets still{held.pak};
    std::vector<std::string> nameless;
    IdWalk ids(type);
    ids.each_id(value, [&](AssetId id) {
        for (auto [each, end] = stored.equal_range(id.hash()); each != end; ++each) {
            still.assets.push_back({each->second->name, each->second->kind, ids.field()});
        }
        if (held.pak == 0 && !names_something(id, assets)) {
            nameless.push_back(ids.field() + ": names none of the game's assets, and the save does not have the name");
        }
    });
    follow_renames(type, value, pak);
    return held.pak == 0 ? nameless : check_assets(still, pak);
}

Expected<std::vector<std::string>> check_assets(const HeldAssets& held, const Pak& pak) {
    std::vector<std::string> lines;
    std::string fatal;
    for (const auto& [name, number, field] : held.assets) {
        const auto* kind = std::ranges::find(asset_kinds, PakKind{number}, &AssetKind::kind);
        if (kind == std::end(asset_kinds) || !pak.name_of(kind->kind, pak.present_name(kind->kind, name)).empty())
            continue;
        pak.missing().learn(name);
        lines.push_back(format_text("{}: names the {} '{}', which the game no longer has", field, kind->noun, name));
        if (kind->vital && !was_removed(name, pak)) fatal += lines.back() + "; ";
    }
    if (fatal.empty()) return lines;
    return fail("{}list the old name under \"renamed\" in assets/rondo.json", fatal);
}

}  // namespace rondo::detail
