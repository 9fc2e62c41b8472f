#include <algorithm>
#include <cstdlib>

#include <rondo/base/checksum.hpp>
#include <rondo/pak/pak_table.hpp>
#include <rondo/state/document/document.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t deflate_best_ratio = 1032;

std::size_t padding_after(std::size_t size) { return (0 - size) % Pak::alignment; }

// In a document, a text is its tag, its length and its letters. Other bytes may look like that, but not have the hash.
std::string_view text_in_documents(ByteView entry, std::uint64_t hash) {
    constexpr auto tag = static_cast<char>(Document::Kind::text);
    const std::string_view all = text_of(entry);
    for (std::size_t at = all.find(tag); at < all.size() - 1; at = all.find(tag, at + 1)) {
        const std::string_view text = all.substr(at + 2, all[at + 1] & 0x7F);
        if (hash_name(text) == hash) return text;
    }
    return {};
}

}  // namespace

Expected<> Pak::Table::read() {
    const ByteView whole = file.bytes;
    if (whole.empty()) return damaged("it is empty");
    ByteReader reader(whole);
    if (text_of(reader.get_bytes(magic.size())) != magic) {
        return fail("{}: is not a Rondo pak; build the game again, or reinstall it", file.path);
    }
    const auto file_version = reader.get<std::uint32_t>();
    const auto table_size = reader.get<std::uint32_t>();
    const auto size = reader.get<std::uint64_t>();
    identity = reader.get<std::uint64_t>();
    if (!reader.ok()) return damaged("it ends inside its header");
    if (file_version == 0 || file_version > version) {
        return fail("{}: is in pak format {}, and this build reads up to {}; cook it again with this build", file.path,
                    file_version, version);
    }
    if (size != whole.size()) return damaged(format_text("it has {} bytes instead of {}", whole.size(), size));
    const ByteView table = reader.get_bytes(table_size);
    if (!reader.ok() || identity != checksum(table)) return damaged("its checksum is wrong");
    if (padding_after(table_size) != 0 || !read_rows(table, reader.get_bytes(reader.remaining()))) {
        return damaged("its table of entries is malformed");
    }
    in_memory_.resize(groups.size() + 1);
    return {};
}

bool Pak::Table::read_rows(ByteView table, ByteView contents) {
    ByteReader reader(table);
    ByteReader stored(contents);
    // Each takes a byte at least, so a false count runs out of input before it runs out of memory.
    for (std::uint64_t left = reader.get_varint(); left > 0; --left) {
        const std::string_view name = reader.get_text();
        if (name <= (groups.empty() ? "" : groups.back().name)) return false;
        groups.push_back({hash_name(name), name});
    }
    for (std::uint64_t left = reader.get_varint(); left > 0; --left) {
        Row row{{.kind = reader.get<PakKind>()}};
        row.entry.name = reader.get_text();
        row.entry.hash = hash_name(row.entry.name);
        const std::uint64_t group = reader.get_varint();
        row.size = reader.get_varint();
        row.entry.bytes = stored.get_bytes(reader.get_varint());
        row.entry.checksum = reader.get<std::uint64_t>();
        const std::uint64_t length = row.entry.bytes.size();
        stored.get_bytes(padding_after(row.entry.bytes.size()));

        const bool sized = length <= row.size && row.size <= std::min(length * deflate_best_ratio, max_entry_size);
        const bool in_order = rows.empty() || key_of(rows.back().entry) < key_of(row.entry);
        if (!reader.ok() || !stored.ok() || !sized || !in_order || group > groups.size()) return false;
        row.group = static_cast<std::size_t>(group);
        if (group > 0) {
            groups[row.group - 1].size += row.size;
            missing.excuse(row.entry.hash);
        }
        has_former_names = has_former_names || row.entry.kind == former_name_kind;
        rows.push_back(std::move(row));
    }
    return reader.ok() && reader.remaining() < alignment && stored.remaining() == 0;
}

Expected<std::shared_ptr<const Pak::Table::Entries>> Pak::Table::load(std::size_t group) {
    // The lock is not held while unpacking, or a tick would wait for a load in the background.
    std::unique_lock lock(mutex_);
    if (auto known = in_memory_[group].lock()) return known;
    lock.unlock();

    auto entries = std::make_shared<Entries>();
    for (const Row& row : rows) {
        if (row.group != group) continue;
        Expected<PakEntry> entry = unpack(row);
        if (!entry) return fail(entry.error());
        entries->push_back(*std::move(entry));
    }
    lock.lock();
    if (auto known = in_memory_[group].lock()) return known;
    in_memory_[group] = entries;
    return entries;
}

Expected<PakEntry> Pak::Table::unpack(const Row& row) const {
    PakEntry entry = row.entry;
    const ByteView padding(entry.bytes.data() + entry.bytes.size(), padding_after(entry.bytes.size()));
    if (checksum(entry.bytes) != entry.checksum || std::ranges::count(padding, std::byte{}) != std::ssize(padding)) {
        return damaged(format_text("the checksum of '{}' is wrong", entry.name));
    }
    if (row.size == entry.bytes.size()) return entry;
    if (file.inflate == nullptr) return fail("{}: is compressed; open it with open_assets", file.path);

    // Not a vector, which would write every page twice, and could not say that there is no room.
    const auto size = static_cast<std::size_t>(row.size);
    const std::shared_ptr<void> memory(std::malloc(size), [](void* block) { std::free(block); });
    if (!memory) {
        return fail("{}: there is no memory for the {} MiB of '{}'; close other programs, or shrink it", file.path,
                    size >> 20, entry.name);
    }
    const std::span out(static_cast<std::byte*>(memory.get()), size);
    if (!file.inflate(entry.bytes, out)) return damaged(format_text("'{}' does not unpack", entry.name));
    entry.bytes = out;
    entry.unpacked = memory;
    return entry;
}

const Pak::Table::Row* Pak::Table::row_of(PakKind kind, std::uint64_t hash) const {
    const std::pair key{kind, hash};
    const auto found = std::ranges::lower_bound(rows, key, {}, [](const Row& row) { return key_of(row.entry); });
    return found != rows.end() && key_of(found->entry) == key ? &*found : nullptr;
}

std::string Pak::Table::text_with(std::uint64_t hash) const {
    for (const Row& row : rows) {
        if (row.entry.hash == hash) return std::string(row.entry.name);
    }
    if (const auto group = std::ranges::find(groups, hash, &PakGroup::hash); group != groups.end()) {
        return std::string(group->name);
    }
    const std::scoped_lock lock(mutex_);
    for (const std::weak_ptr<const Entries>& group : in_memory_) {
        const auto entries = group.lock();
        if (!entries) continue;
        for (const PakEntry& entry : *entries) {
            if (entry.kind != data_kind && entry.kind != map_kind) continue;
            if (const auto text = text_in_documents(entry.bytes, hash); !text.empty()) return std::string(text);
        }
    }
    return {};
}

std::unexpected<Error> Pak::Table::damaged(std::string_view cause) const {
    return fail("{}: is damaged ({}); build the game again, or reinstall it", file.path, cause);
}

}  // namespace rondo::detail
