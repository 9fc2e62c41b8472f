#include <algorithm>
#include <utility>

#include <rondo/base/checksum.hpp>
#include <rondo/pak/pak_writer.hpp>

namespace rondo::detail {

PakBlob PakBlob::of(Bytes stored, std::uint64_t size) {
    const auto owner = std::make_shared<const Bytes>(std::move(stored));
    return {owner, *owner, size, detail::checksum(*owner)};
}

void PakWriter::add(PakKind kind, std::string name, Bytes bytes) {
    const std::uint64_t size = bytes.size();
    add(kind, std::move(name), PakBlob::of(std::move(bytes), size), {});
}

void PakWriter::add(PakKind kind, std::string name, PakBlob blob, std::string group) {
    const std::uint64_t hash = hash_name(name);
    entries_.push_back({kind, hash, std::move(name), std::move(blob), std::move(group)});
}

Expected<Bytes> PakWriter::finish() const {
    std::vector<const Pending*> sorted;
    std::vector<std::string_view> groups{""};
    sorted.reserve(entries_.size());
    for (const Pending& entry : entries_) {
        sorted.push_back(&entry);
        const auto place = std::ranges::lower_bound(groups, std::string_view(entry.group));
        if (place == groups.end() || *place != entry.group) groups.insert(place, entry.group);
        if (entry.blob.size > Pak::max_entry_size) return fail("'{}' cooks to more than 1 GiB; split it", entry.name);
    }
    const auto key_of = [](const Pending* entry) { return std::pair(entry->kind, entry->hash); };
    std::ranges::sort(sorted, {}, key_of);
    if (const auto twin = std::ranges::adjacent_find(sorted, {}, key_of); twin != sorted.end()) {
        return fail("the assets '{}' and '{}' have the same id; rename one", twin[0]->name, twin[1]->name);
    }

    const auto aligned = [](std::uint64_t size) { return (size + Pak::alignment - 1) & ~(Pak::alignment - 1); };
    ByteWriter rows;
    rows.put_varint(groups.size() - 1);
    for (const std::string_view group : std::span(groups).subspan(1)) rows.put_text(group);
    rows.put_varint(sorted.size());
    std::uint64_t size = Pak::header_size;
    for (const Pending* entry : sorted) {
        rows.put(entry->kind);
        rows.put_text(entry->name);
        rows.put_varint(std::ranges::lower_bound(groups, std::string_view(entry->group)) - groups.begin());
        rows.put_varint(entry->blob.size);
        rows.put_varint(entry->blob.stored.size());
        rows.put(entry->blob.checksum);
        size += aligned(entry->blob.stored.size());
    }
    rows.pad_to(Pak::alignment);
    const Bytes table = rows.take();
    size += table.size();
    if (size > Pak::max_size) {
        return fail("the assets cook to {} MiB, and a pak holds {}; remove some", size >> 20, Pak::max_size >> 20);
    }

    ByteWriter header;
    header.put_bytes(bytes_of(Pak::magic));
    header.put(Pak::version);
    header.put(static_cast<std::uint32_t>(table.size()));
    header.put(size);
    header.put(checksum(table));

    Bytes file(static_cast<std::size_t>(size));
    auto end = std::ranges::copy(table, std::ranges::copy(header.take(), file.begin()).out).out;
    for (const Pending* entry : sorted) {
        std::ranges::copy(entry->blob.stored, end);
        end += static_cast<std::ptrdiff_t>(aligned(entry->blob.stored.size()));
    }
    return file;
}

}  // namespace rondo::detail
