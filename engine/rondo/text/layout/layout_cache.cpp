#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <rondo/base/checksum.hpp>
#include <rondo/text/layout/layout_cache.hpp>

namespace rondo::detail {
namespace {

// An entry is this, and then its parts: the key, and the five of a layout. Each begins at a multiple of 8.
struct CachedLayout {
    std::uint64_t hash;
    std::uint32_t size;
    std::array<std::uint32_t, 6> part_sizes;
};

constexpr std::size_t first_generation_size = std::size_t{64} << 10;

std::size_t padded_to_eight(std::size_t size) { return (size + 7) & ~std::size_t{7}; }

const CachedLayout& cached_at(const std::byte* entry) { return *reinterpret_cast<const CachedLayout*>(entry); }

TextLayout layout_at(const std::byte* entry) {
    const std::byte* next = entry + sizeof(CachedLayout);
    std::size_t part = 0;
    const auto read = [&]<class T>(std::span<const T>& out) {
        const std::size_t size = cached_at(entry).part_sizes[part++];
        out = {reinterpret_cast<const T*>(next), size / sizeof(T)};
        next += padded_to_eight(size);
    };
    TextLayout layout;
    std::span<const char> text;
    read(text);  // the key
    read(text);
    read(layout.styles);
    read(layout.glyphs);
    read(layout.lines);
    read(layout.letters);
    layout.text = {text.data(), text.size()};
    return layout;
}

}  // namespace

const std::byte* LayoutCache::Generation::find(std::uint64_t hash, std::string_view key) const {
    for (auto place = static_cast<std::size_t>(hash); used > 0; ++place) {
        const std::uint32_t slot = slots[place & (slots.size() - 1)];
        if (slot == 0) break;
        const std::byte* entry = &entries[slot - 1];
        const CachedLayout& header = cached_at(entry);
        if (header.hash == hash && text_of({entry + sizeof header, header.part_sizes[0]}) == key) return entry;
    }
    return nullptr;
}

void LayoutCache::Generation::index(std::uint64_t hash, std::size_t start) {
    auto place = static_cast<std::size_t>(hash);
    while (slots[place & (slots.size() - 1)] != 0) ++place;
    slots[place & (slots.size() - 1)] = static_cast<std::uint32_t>(start + 1);
}

std::byte* LayoutCache::Generation::add(std::uint64_t hash, std::size_t size) {
    const bool grows = used + size > entries.size();
    if (grows) entries.resize(std::bit_ceil(std::max(used + size, first_generation_size)));
    if (grows || used == 0) {
        slots.assign(entries.size() / 64, 0);  // an entry takes nearly twice that at least
        for (std::size_t start = 0; start < used; start += cached_at(&entries[start]).size)
            index(cached_at(&entries[start]).hash, start);
    }
    index(hash, used);
    used += size;
    return &entries[used - size];
}

TextLayout LayoutCache::find(std::string_view key) {
    const std::uint64_t hash = checksum(bytes_of(key));
    if (const std::byte* entry = young_.find(hash, key)) return layout_at(entry);
    const std::byte* entry = old_.find(hash, key);
    if (entry == nullptr) return {};
    if (const std::size_t size = cached_at(entry).size; !young_.is_full(size))
        std::memcpy(young_.add(hash, size), entry, size);
    return layout_at(entry);
}

void LayoutCache::keep(std::string_view key, const TextLayout& layout) {
    const ByteView parts[] = {bytes_of(key),
                              bytes_of(layout.text),
                              std::as_bytes(layout.styles),
                              std::as_bytes(layout.glyphs),
                              std::as_bytes(layout.lines),
                              std::as_bytes(layout.letters)};
    CachedLayout header{checksum(bytes_of(key)), 0, {}};
    std::size_t size = sizeof header;
    for (std::size_t i = 0; i < std::size(parts); ++i) {
        header.part_sizes[i] = static_cast<std::uint32_t>(parts[i].size());
        size += padded_to_eight(parts[i].size());
    }
    header.size = static_cast<std::uint32_t>(size);
    if (young_.is_full(size)) {
        std::swap(young_, old_);
        young_.used = 0;
    }
    std::byte* next = young_.add(header.hash, size);
    std::memcpy(next, &header, sizeof header);
    next += sizeof header;
    for (const ByteView part : parts) {
        std::ranges::copy(part, next);
        next += padded_to_eight(part.size());
    }
}

}  // namespace rondo::detail
