#include <map>
#include <mutex>

#include <rondo/assets/catalog.hpp>
#include <rondo/state/convert.hpp>

namespace rondo {

using namespace detail;

struct Catalog::Contents {
    Pak pak;
    std::mutex mutex;
    std::multimap<std::uint64_t, Boxed> converted;  // by name; one file may be read as several types
};

Catalog::Catalog() : Catalog({}, {}, {}) {}

Catalog::Catalog(Art art, SoundBank sounds, Pak pak)
    : Art(std::move(art)), sounds_(std::move(sounds)), contents_(std::make_shared<Contents>(std::move(pak))) {}

Expected<Catalog> Catalog::open(Pak pak) {
    auto art = Art::open(pak);
    if (!art) return fail(art.error());
    auto sounds = SoundBank::open(pak);
    if (!sounds) return fail(sounds.error());
    return Catalog(*std::move(art), *std::move(sounds), std::move(pak));
}

std::optional<ByteView> Catalog::file(HashedName name) const {
    const PakEntry* entry = contents_->pak.find(file_kind, name);
    return entry != nullptr ? std::optional(entry->bytes) : std::nullopt;
}

Expected<const void*> Catalog::find_data(HashedName name, const BoxType& box) const {
    const std::scoped_lock lock(contents_->mutex);
    for (auto [known, end] = contents_->converted.equal_range(name.hash); known != end; ++known) {
        if (known->second.holds(box.tag)) return known->second.get();
    }

    const PakEntry* entry = contents_->pak.find(data_kind, name);
    if (entry == nullptr && name.text.empty()) return fail("there is no data with the id {:016x}", name.hash);
    if (entry == nullptr) return fail("there is no data '{0}'; add assets/{0}.json", name.text);
    ByteReader reader(entry->bytes);
    const std::string_view source = reader.get_text();
    const auto document = decode(reader.get_bytes(reader.remaining()));
    if (!document) return contents_->pak.damaged(document.error().message);

    Boxed value(box);
    if (const auto read = from_document(*document, box.type(), value.get(), Strangers::refuse); !read) {
        return fail("assets/{}: {}", source, read.error().message);
    }
    return contents_->converted.emplace(name.hash, std::move(value))->second.get();
}

}  // namespace rondo
