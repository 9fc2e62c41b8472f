#include <algorithm>
#include <utility>

#include <rondo/assets/pak_writer.hpp>
#include <rondo/base/checksum.hpp>

namespace rondo::detail {

void PakWriter::add(PakKind kind, std::string name, Bytes bytes) {
    const std::uint64_t hash = hash_name(name);
    entries_.push_back({kind, hash, std::move(name), std::move(bytes)});
}

Expected<Bytes> PakWriter::finish() const {
    std::vector<const Pending*> sorted;
    sorted.reserve(entries_.size());
    for (const Pending& entry : entries_) sorted.push_back(&entry);
    const auto key_of = [](const Pending* entry) { return std::pair(entry->kind, entry->hash); };
    std::ranges::sort(sorted, {}, key_of);
    if (const auto twin = std::ranges::adjacent_find(sorted, {}, key_of); twin != sorted.end()) {
        return fail("the assets '{}' and '{}' have the same id; rename one", twin[0]->name, twin[1]->name);
    }

    const auto aligned = [](std::uint64_t size) { return (size + Pak::alignment - 1) & ~(Pak::alignment - 1); };
    // Writes the table for contents that start at `offset`, and returns where they end.
    const auto put_table = [&](ByteWriter& out, std::uint64_t offset) {
        for (const Pending* entry : sorted) {
            out.put(entry->kind);
            out.put(offset);
            out.put(std::uint64_t{entry->bytes.size()});
            out.put_text(entry->name);
            offset += aligned(entry->bytes.size());
        }
        out.pad_to(Pak::alignment);
        return offset;
    };
    ByteWriter measured;
    const std::uint64_t contents_size = put_table(measured, 0);
    const std::uint64_t contents_start = Pak::header_size + measured.size();
    const std::uint64_t size = contents_start + contents_size;
    if (size > Pak::max_size) {
        return fail("the assets cook to {} MiB, and a pak holds {}; remove some", size >> 20, Pak::max_size >> 20);
    }

    const auto count = static_cast<std::uint32_t>(sorted.size());
    ByteWriter out;
    out.put_bytes(bytes_of(Pak::magic));
    out.put(Pak::version);
    out.put(count);
    out.put(size);
    out.put(std::uint64_t{0});  // the checksum's place
    put_table(out, contents_start);
    for (const Pending* entry : sorted) {
        out.put_bytes(entry->bytes);
        out.pad_to(Pak::alignment);
    }

    Bytes file = out.take();
    const std::uint64_t sum = checksum(ByteView(file).subspan(Pak::header_size), count);
    std::memcpy(&file[Pak::header_size - sizeof sum], &sum, sizeof sum);
    return file;
}

}  // namespace rondo::detail
