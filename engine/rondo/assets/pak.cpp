#include <algorithm>
#include <utility>

#include <rondo/assets/pak.hpp>
#include <rondo/base/checksum.hpp>

namespace rondo::detail {
namespace {

std::pair<PakKind, std::uint64_t> key_of(const PakEntry& entry) { return {entry.kind, entry.hash}; }

}  // namespace

Expected<Pak> Pak::open(Bytes file, std::string path) {
    Pak pak;
    pak.path_ = std::move(path);
    pak.file_ = std::make_shared<const Bytes>(std::move(file));
    const ByteView whole = *pak.file_;
    if (whole.empty()) return pak.damaged("it is empty");

    ByteReader reader(whole);
    if (text_of(reader.get_bytes(magic.size())) != magic) {
        return fail("{}: is not a Rondo pak; build the game again, or reinstall it", pak.path_);
    }
    const auto file_version = reader.get<std::uint32_t>();
    const auto count = reader.get<std::uint32_t>();
    const auto size = reader.get<std::uint64_t>();
    pak.identity_ = reader.get<std::uint64_t>();
    if (!reader.ok()) return pak.damaged("it ends inside its header");
    if (file_version != version) {
        return fail("{}: is in pak format {}, and this build reads format {}; cook it again with this build", pak.path_,
                    file_version, version);
    }
    if (size != whole.size()) return pak.damaged(format_text("it has {} bytes instead of {}", whole.size(), size));
    if (pak.identity_ != checksum(whole.subspan(header_size), count)) return pak.damaged("its checksum is wrong");

    for (std::uint32_t i = 0; i < count; ++i) {
        PakEntry entry{.kind = reader.get<PakKind>()};
        const auto offset = reader.get<std::uint64_t>();
        const auto length = reader.get<std::uint64_t>();
        entry.name = reader.get_text();
        entry.hash = hash_name(entry.name);
        const bool inside = offset <= size && length <= size - offset && offset % alignment == 0;
        const bool in_order = pak.entries_.empty() || key_of(pak.entries_.back()) < key_of(entry);
        if (!reader.ok() || !inside || !in_order) return pak.damaged("its table of entries is malformed");
        entry.bytes = whole.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
        pak.entries_.push_back(entry);
    }
    return pak;
}

std::span<const PakEntry> Pak::entries(PakKind kind) const {
    return std::ranges::equal_range(entries_, kind, {}, &PakEntry::kind);
}

const PakEntry* Pak::find(PakKind kind, HashedName name) const {
    const std::pair key{kind, name.hash};
    const auto found = std::ranges::lower_bound(entries_, key, {}, key_of);
    return found != entries_.end() && key_of(*found) == key ? &*found : nullptr;
}

std::unexpected<Error> Pak::damaged(std::string_view cause) const {
    return fail("{}: is damaged ({}); build the game again, or reinstall it", path_, cause);
}

}  // namespace rondo::detail
