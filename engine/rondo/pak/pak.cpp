#include <algorithm>

#include <rondo/pak/pak_table.hpp>

namespace rondo::detail {

Pak::Pak() : table_(std::make_shared<Table>()), loaded_(std::make_shared<Loaded>()) {}

Expected<Pak> Pak::open(PakFile file) {
    Pak pak;
    pak.table_->file = std::move(file);
    if (const Expected<> read = pak.table_->read(); !read) return fail(read.error());
    pak.table_->missing.search_with(
        [](const void* table, std::uint64_t hash) { return static_cast<const Table*>(table)->text_with(hash); },
        pak.table_);
    return pak.with_groups({});
}

Expected<Pak> Pak::open(Bytes file, std::string path) {
    const auto owner = std::make_shared<const Bytes>(std::move(file));
    return open({owner, *owner, std::move(path)});
}

std::uint64_t Pak::identity_of(ByteView file) {
    ByteReader reader(file);
    reader.get_bytes(header_size - sizeof(std::uint64_t));
    return reader.get<std::uint64_t>();
}

Expected<Pak> Pak::with_groups(std::span<const std::uint64_t> hashes) const {
    const auto loaded = std::make_shared<Loaded>();
    for (std::size_t group = 0; group <= groups().size(); ++group) {
        if (group > 0 && !std::ranges::contains(hashes, groups()[group - 1].hash)) continue;
        const auto more = table_->load(group);
        if (!more) return fail(more.error());
        Table::Entries merged;
        merged.reserve(loaded->entries.size() + (*more)->size());
        std::ranges::merge(loaded->entries, **more, std::back_inserter(merged), {}, Table::key_of, Table::key_of);
        loaded->entries = std::move(merged);
        loaded->groups.push_back(*more);
    }
    Pak pak = *this;
    pak.loaded_ = loaded;
    return pak;
}

Pak Pak::only(PakKind kind) const {
    const std::span<const PakEntry> kept = entries(kind);
    Pak pak = *this;
    pak.loaded_ = std::make_shared<Loaded>(Loaded{.entries = Table::Entries(kept.begin(), kept.end())});
    return pak;
}

bool Pak::is_split() const { return table_->file.groups != nullptr; }

bool Pak::fetch(std::span<const std::uint64_t> hashes) const {
    if (!is_split()) return true;
    bool here = true;
    for (const std::uint64_t hash : hashes) {
        const PakGroup* wanted = group(hash);
        if (wanted == nullptr) continue;
        const auto place = static_cast<std::size_t>(wanted - groups().data());
        here = (table_->is_in_memory(place + 1) || table_->file.groups->fetch(place)) && here;
    }
    return here;
}

float Pak::progress(std::uint64_t hash) const {
    const PakGroup* wanted = group(hash);
    if (wanted == nullptr) return 0;
    const auto place = static_cast<std::size_t>(wanted - groups().data());
    if (table_->is_in_memory(place + 1)) return 1;
    return is_split() ? table_->file.groups->progress(place) : 0;
}

std::span<const PakEntry> Pak::entries(PakKind kind) const {
    return std::ranges::equal_range(loaded_->entries, kind, {}, &PakEntry::kind);
}

const PakEntry* Pak::find(PakKind kind, HashedName name) const {
    const std::pair key{kind, name.hash};
    const auto found = std::ranges::lower_bound(loaded_->entries, key, {}, Table::key_of);
    return found != loaded_->entries.end() && Table::key_of(*found) == key ? &*found : nullptr;
}

std::span<const PakGroup> Pak::groups() const { return table_->groups; }

const PakGroup* Pak::group(std::uint64_t hash) const {
    const auto found = std::ranges::find(groups(), hash, &PakGroup::hash);
    return found != groups().end() ? &*found : nullptr;
}

const PakGroup* Pak::group_of(PakKind kind, HashedName name) const {
    const Table::Row* row = table_->row_of(kind, name.hash);
    return row != nullptr && row->group > 0 ? &groups()[row->group - 1] : nullptr;
}

std::string_view Pak::name_of(PakKind kind, HashedName name) const {
    const Table::Row* row = table_->row_of(kind, name.hash);
    return row != nullptr ? row->entry.name : std::string_view();
}

std::optional<FormerName> Pak::former(HashedName name) const {
    // From the table, since `only` leaves these entries out. They are never compressed.
    const Table::Row* row = table_->has_former_names ? table_->row_of(former_name_kind, name.hash) : nullptr;
    if (row == nullptr || row->entry.bytes.empty()) return {};
    return FormerName{text_of(row->entry.bytes.subspan(1)), row->entry.bytes[0] != std::byte{}};
}

HashedName Pak::present_name(PakKind kind, HashedName name) const {
    const std::optional<FormerName> was = former(name);
    return was && !was->present.empty() && name_of(kind, name).empty() ? HashedName(was->present) : name;
}

std::uint64_t Pak::identity() const { return table_->identity; }
bool Pak::inflate(ByteView stream, std::span<std::byte> out) const {
    return table_->file.inflate != nullptr && table_->file.inflate(stream, out);
}
const std::string& Pak::path() const { return table_->file.path; }
const MissingNames& Pak::missing() const { return table_->missing; }
std::unexpected<Error> Pak::damaged(std::string_view cause) const { return table_->damaged(cause); }

}  // namespace rondo::detail
