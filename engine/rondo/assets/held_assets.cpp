#include <algorithm>
#include <map>
#include <set>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/assets/catalog.hpp>
#include <rondo/assets/held_assets.hpp>
#include <rondo/assets/id_walk.hpp>
#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/binary/pack.hpp>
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

using AssetList = std::vector<HeldAssets::Asset>;

void name_asset(IdWalk& ids, const void* place, const Pak& pak, AssetList& assets) {
    if (!ids.first_sight(place)) return;
    const AssetId id = *static_cast<const AssetId*>(place);
    for (const AssetKind& each : asset_kinds) {
        if (pak.name_of(each.kind, pak.present_name(each.kind, id)).empty()) continue;
        const std::string_view own = pak.name_of(each.kind, id);
        assets.push_back({std::string(own.empty() ? pak.name_of(former_name_kind, id) : own),
                          static_cast<std::uint32_t>(each.kind), ids.field()});
    }
}

// Names the assets of chunked lists, from copies of those.
class AssetNamer final : public BlobMaker {
public:
    struct List {
        const Type* element;
        ChunkTable table;
        std::string field;
    };

    AssetNamer(std::vector<List> lists, Pak pak) : lists_(std::move(lists)), pak_(std::move(pak)) {}

    std::optional<Expected<Bytes>> step(std::size_t /*most*/) override {
        if (lists_.empty()) {
            return pack(type_of<AssetList>(), &assets_).transform([](const Blob& packed) {
                return Bytes(packed.bytes().begin(), packed.bytes().end());
            });
        }
        const List& list = lists_.back();
        if (next_ == 0) ids_.emplace(*list.element, list.field);
        const std::size_t count = std::min(list.table.size() - next_, 8 * least_deferred / list.element->size + 1);
        list.table.walk(next_, count, [&](const void* first, std::size_t run) {
            ids_->walk_run(*list.element, first, run, next_,
                           [&](const Type& /*type*/, const void* id) { name_asset(*ids_, id, pak_, assets_); });
            next_ += run;
        });
        if (next_ < list.table.size()) return {};
        lists_.pop_back();
        next_ = 0;
        return {};
    }

private:
    std::vector<List> lists_;
    Pak pak_;
    std::optional<IdWalk> ids_;
    std::size_t next_ = 0;
    AssetList assets_;
};

AssetList all_assets(const HeldAssets& held) {
    AssetList all = held.assets;
    AssetList more;
    if (held.more.empty() || !unpack(held.more.bytes(), type_of<AssetList>(), &more, "")) return all;
    std::set<std::pair<std::string, std::uint32_t>> named;
    for (const HeldAssets::Asset& asset : all) named.emplace(asset.name, asset.kind);
    for (HeldAssets::Asset& asset : more) {
        if (named.emplace(asset.name, asset.kind).second) all.push_back(std::move(asset));
    }
    return all;
}

}  // namespace

HeldAssets held_assets(const Type& type, const void* value, const Pak& pak) {
    HeldAssets held{pak.identity()};
    std::vector<AssetNamer::List> long_lists;
    IdWalk ids(type, type.name);
    const auto is_long = [](const Type& part, const void* list) {
        return part.chunked && part.count(list) * part.element().size >= least_deferred;
    };
    const auto note = [&](const Type& part, const void* place) {
        if (!part.chunked) return name_asset(ids, place, pak, held.assets);
        long_lists.push_back({&part.element(), chunk_table(place), ids.field()});
    };
    ids.walk(type, value, note, is_long);
    if (!long_lists.empty()) held.more = Blob(std::make_unique<AssetNamer>(std::move(long_lists), pak));
    return held;
}

void follow_renames(const Type& type, void* value, const Pak& pak) {
    if (pak.entries(former_name_kind).empty()) return;
    // A set or a map is in the order of its keys, so it is built again.
    const auto is_ordered = [](const Type& part, const void* /*value*/) {
        return part.kind == Type::Kind::map || !part.writable || part.chunked;
    };
    const auto rename = [&](const Type& part, const void* place) {
        void* own = const_cast<void*>(place);  // it lies within `value`
        if (&part == &type_of<AssetId>()) {
            rename_id(own, pak);
        } else if (part.chunked) {
            ChunkTable& list = chunk_table(own);
            Bytes item(list.layout().size);
            IdWalk ids(part.element(), "");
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
    IdWalk(type, "").walk(type, value, rename, is_ordered);
}

Expected<std::vector<std::string>> adopt_assets(const Type& type, void* value, const HeldAssets& held,
                                                const Catalog& assets) {
    const Pak& pak = pak_of(assets);
    if (held.pak == pak.identity()) return {};

    // Only what the value still holds counts, and by today's fields: its struct may have changed too.
    std::multimap<std::uint64_t, const HeldAssets::Asset*> stored;
    const AssetList all = all_assets(held);
    for (const HeldAssets::Asset& asset : all) stored.emplace(hash_name(asset.name), &asset);
    HeldAssets still{held.pak};
    std::vector<std::string> nameless;
    IdWalk ids(type, type.name);
    ids.walk(type, value, [&](const Type& /*type*/, const void* place) {
        if (!ids.first_sight(place)) return;
        const AssetId id = *static_cast<const AssetId*>(place);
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
    for (const auto& [name, number, field] : all_assets(held)) {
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
