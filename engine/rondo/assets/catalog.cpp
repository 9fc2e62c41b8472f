#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include <rondo/assets/catalog.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo {

using namespace detail;

namespace {

std::unexpected<Error> why_no_data(const Pak& pak, PakKind kind, HashedName name) {
    const std::string what = pak.missing().quoted(name);
    if (const PakGroup* group = pak.group_of(kind, name)) {
        return fail(
            "the data {0} is in the group '{1}', which is not loaded; call t.load_group(\"{1}\"), and wait "
            "for t.assets.loaded(\"{1}\")",
            what, group->name);
    }
    const std::string text = pak.missing().text_of(name);
    if (text.empty()) {
        return fail("there is no {} {}; check the name in the code, or list it under \"renamed\" in assets/rondo.json",
                    kind == data_kind ? "data" : "map", what);
    }
    if (kind == data_kind) return fail("there is no data {}; add assets/{}.json", what, text);
    return fail("there is no asset {} of that type; add its file to assets/", what);
}

}  // namespace

struct Catalog::Contents {
    struct Converted {
        const DataReader* reader;
        std::uint64_t checksum;  // of the entry that it was made from
        std::shared_ptr<const void> value;
    };
    struct Offer {
        std::mutex mutex;
        std::weak_ptr<const Catalog> newest;
    };

    Pak pak;
    StringTables strings;
    std::shared_ptr<Offer> offer = std::make_shared<Offer>();
    std::mutex mutex;
    std::multimap<std::uint64_t, Converted> converted;  // by name; one file may be read as several types
    // Entries of that, which never move. Each entity may ask for a table on each tick, and these answer without the
    // lock.
    std::array<std::atomic<const std::pair<const std::uint64_t, Converted>*>, 64> recent{};
};

Catalog::Catalog() : Catalog({}, {}, std::make_shared<Contents>()) {}

Catalog::Catalog(Art art, SoundBank sounds, std::shared_ptr<Contents> contents)
    : Art(std::move(art)), sounds_(std::move(sounds)), contents_(std::move(contents)) {
    state_.language = contents_->strings.choose({});
}

Expected<Catalog> Catalog::open(Pak pak) {
    auto art = Art::open(pak);
    if (!art) return fail(art.error());
    auto sounds = SoundBank::open(pak);
    if (!sounds) return fail(sounds.error());
    auto strings = StringTables::open(pak);
    if (!strings) return fail(strings.error());
    return Catalog(*std::move(art), *std::move(sounds),
                   std::make_shared<Contents>(std::move(pak), *std::move(strings)));
}

std::span<const std::string_view> Catalog::languages() const { return contents_->strings.languages(); }
bool Catalog::loaded(HashedName group) const { return std::ranges::contains(state_.groups, group.hash); }

std::optional<ByteView> Catalog::file(HashedName name) const {
    const PakEntry* entry = contents_->pak.find(file_kind, contents_->pak.present_name(file_kind, name));
    return entry != nullptr ? std::optional(entry->bytes) : std::nullopt;
}

Expected<const void*> Catalog::find_data(HashedName name, const DataReader& reader) const {
    auto& recent = contents_->recent[name.hash % contents_->recent.size()];
    if (const auto* last = recent.load(std::memory_order_acquire);
        last != nullptr && last->first == name.hash && last->second.reader == &reader) {
        return last->second.value.get();
    }

    const std::scoped_lock lock(contents_->mutex);
    for (auto [known, end] = contents_->converted.equal_range(name.hash); known != end; ++known) {
        if (known->second.reader != &reader) continue;
        recent.store(&*known, std::memory_order_release);
        return known->second.value.get();
    }

    const HashedName present = contents_->pak.present_name(reader.kind, name);
    const PakEntry* entry = contents_->pak.find(reader.kind, present);
    if (entry == nullptr) return why_no_data(contents_->pak, reader.kind, present);
    const Expected<void*> made = reader.create(entry->bytes);
    if (!made && reader.kind != data_kind)
        return contents_->pak.damaged(format_text("'{}': {}", entry->name, made.error().message));
    if (!made) return fail(made.error());
    contents_->converted.emplace(name.hash, Contents::Converted{&reader, entry->checksum, {*made, reader.destroy}});
    return *made;
}

namespace detail {

struct CatalogAccess {
    static Catalog::Contents& contents(const Catalog& assets) { return *assets.contents_; }
    static auto& state(auto& assets) { return assets.state_; }

    // Another pak, or other groups, with the data that `assets` has converted.
    static Expected<Catalog> moved_to(const Catalog& assets, const Pak& pak, const AssetState& state) {
        Expected<Catalog> next = pak.with_groups(state.groups).and_then(Catalog::open);
        if (!next) return next;
        next->state_ = state;
        next->contents_->offer = assets.contents_->offer;

        std::unique_lock lock(assets.contents_->mutex);
        const auto converted = assets.contents_->converted;
        lock.unlock();
        for (const auto& [hash, old] : converted) {
            const PakEntry* entry = next->contents_->pak.find(old.reader->kind, HashedName(hash));
            if (entry == nullptr) continue;
            if (entry->checksum == old.checksum) {
                next->contents_->converted.emplace(hash, old);
            } else if (const auto read = next->find_data(entry->name, *old.reader); !read) {
                return fail(read.error());
            }
        }
        return next;
    }
};

const Pak& pak_of(const Catalog& assets) { return CatalogAccess::contents(assets).pak; }
const StringTables& strings_of(const Catalog& assets) { return CatalogAccess::contents(assets).strings; }
const AssetState& state_of(const Catalog& assets) { return CatalogAccess::state(assets); }

Expected<Catalog> with_state(const Catalog& assets, const AssetState& state) {
    if (state.groups != state_of(assets).groups) return CatalogAccess::moved_to(assets, pak_of(assets), state);
    Catalog same = assets;
    CatalogAccess::state(same) = state;
    return same;
}

Expected<std::shared_ptr<const Catalog>> offer_successor(const Catalog& assets, const Pak& newer) {
    return CatalogAccess::moved_to(assets, newer, state_of(assets)).transform([&](Catalog&& next) {
        auto kept = std::make_shared<const Catalog>(std::move(next));
        auto& offer = *CatalogAccess::contents(assets).offer;
        const std::scoped_lock lock(offer.mutex);
        offer.newest = kept;
        return kept;
    });
}

std::shared_ptr<const Catalog> successor_of(const Catalog& assets, std::uint64_t identity) {
    auto& offer = *CatalogAccess::contents(assets).offer;
    const std::scoped_lock lock(offer.mutex);
    auto newest = offer.newest.lock();
    return newest && pak_of(*newest).identity() == identity ? newest : nullptr;
}

}  // namespace detail

}  // namespace rondo
