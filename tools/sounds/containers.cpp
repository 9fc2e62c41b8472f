#include "sounds/containers.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <optional>

#include <ogg/ogg.h>

namespace rondo::cook {
namespace {

// A chunk of a WAV or AIFF file: what there is of it, and how long it says that it is.
struct Chunk {
    std::string_view contents;
    std::uint64_t promised = 0;
};

std::optional<Chunk> find_chunk(std::string_view file, std::string_view name) {
    const bool big_endian = file.starts_with("RIFX") || file.starts_with("FORM");
    if (!big_endian && !file.starts_with("RIFF") && !file.starts_with("RF64")) return {};
    for (std::uint64_t at = 12; at + 8 <= file.size();) {
        const auto stored = detail::ByteReader(bytes_of(file.substr(at + 4))).get<std::uint32_t>();
        const std::uint64_t size = big_endian ? std::byteswap(stored) : stored;
        if (file.substr(at, 4) == name) return Chunk{file.substr(at + 8, size), size};
        at += 8 + size + size % 2;
    }
    return {};
}

std::uint64_t long_size_at(std::string_view bytes, std::size_t at) {
    return detail::ByteReader(bytes_of(bytes.substr(std::min(at, bytes.size())))).get<std::uint64_t>();
}

bool lacks_samples(std::string_view file) {
    if (file.starts_with("riff")) return long_size_at(file, 16) > file.size();  // Wave64
    const std::optional<Chunk> samples = find_chunk(file, file.starts_with("FORM") ? "SSND" : "data");
    if (!samples) return false;
    const std::optional<Chunk> sizes = find_chunk(file, "ds64");
    const std::uint64_t promised = sizes ? long_size_at(sizes->contents, 8) : samples->promised;
    // A program that writes to a pipe cannot know the size, and gives one near the largest.
    return promised > samples->contents.size() && promised < 0x7F00'0000;
}

}  // namespace

OggScan scan_ogg(ByteView file) {
    ogg_sync_state pages{};
    ogg_stream_state packets{};
    char* buffer = ogg_sync_buffer(&pages, static_cast<long>(file.size()));
    if (buffer == nullptr) throw std::bad_alloc();
    std::ranges::copy(text_of(file), buffer);
    ogg_sync_wrote(&pages, static_cast<long>(file.size()));

    OggScan scan;
    ogg_page page{};
    while (scan.ending != Ending::chained) {
        const int found = ogg_sync_pageout(&pages, &page);
        if (found == 0) break;
        if (found < 0) continue;  // bytes that are no page
        const bool follows_end = scan.ending == Ending::whole && ogg_page_bos(&page) != 0;
        scan.ending = follows_end ? Ending::chained : ogg_page_eos(&page) != 0 ? Ending::whole : Ending::unmarked;

        if (ogg_stream_check(&packets) != 0) ogg_stream_init(&packets, ogg_page_serialno(&page));
        if (packets.packetno < 2) ogg_stream_pagein(&packets, &page);
        for (ogg_packet packet{}; ogg_stream_packetout(&packets, &packet) == 1;) {
            const std::string_view text(reinterpret_cast<const char*>(packet.packet), packet.bytes);
            for (const std::string_view signature : {"\3vorbis", "OpusTags"}) {
                if (packet.packetno == 1 && text.starts_with(signature)) scan.comments = text.substr(signature.size());
            }
        }
    }
    if (scan.ending == Ending::unmarked && pages.returned < pages.fill) scan.ending = Ending::cut_short;
    ogg_stream_clear(&packets);
    ogg_sync_clear(&pages);
    return scan;
}

Ending ending_of(ByteView file) {
    if (text_of(file).starts_with("OggS")) return scan_ogg(file).ending;
    return lacks_samples(text_of(file)) ? Ending::cut_short : Ending::whole;
}

}  // namespace rondo::cook
