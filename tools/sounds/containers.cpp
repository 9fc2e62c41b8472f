#include "sounds/containers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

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

Ending ogg_ending(ByteView file) {
    constexpr int first_page = 2;
    constexpr int last_page = 4;
    int flags = 0;
    for (detail::ByteReader reader(file); text_of(reader.get_bytes(4)) == "OggS";) {
        const bool ended = (flags & last_page) != 0;
        reader.get_bytes(1);
        flags = reader.get<std::uint8_t>();
        if (ended && (flags & first_page) != 0) return Ending::chained;
        reader.get_bytes(20);
        for (const std::byte size : reader.get_bytes(reader.get<std::uint8_t>())) {
            reader.get_bytes(std::to_integer<std::uint8_t>(size));
        }
        if (!reader.ok()) return Ending::cut_short;
    }
    return (flags & last_page) != 0 ? Ending::whole : Ending::unmarked;
}

// Takes ID3 tags of either version, and padding, off the front.
std::string_view past_tags(std::string_view rest) {
    for (std::size_t size = 1; size > 0; rest.remove_prefix(std::min(size, rest.size()))) {
        size = rest.starts_with("TAG") ? 128 : std::min(rest.find_first_not_of('\0'), rest.size());
        if (!rest.starts_with("ID3") || rest.size() < 10) continue;
        for (const char seven_bits : rest.substr(6, 4)) size = (size << 7) | (seven_bits & 0x7F);
        size += (rest[5] & 0x10) != 0 ? 20 : 10;  // it may have a footer
    }
    return rest;
}

// The four bytes that begin a frame of MPEG audio.
struct FrameHeader {
    std::uint32_t bits;

    static FrameHeader of(std::string_view frame) {
        return {std::byteswap(detail::ByteReader(bytes_of(frame)).get<std::uint32_t>())};
    }
    [[nodiscard]] std::uint32_t version() const { return bits >> 19 & 3; }  // 3 is MPEG-1, 2 is MPEG-2, and 0 is 2.5

    // In bytes; 0 unless it is of layer III, with a stated bit rate.
    [[nodiscard]] std::size_t frame_size() const {
        constexpr std::array<std::size_t, 16> first{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
        constexpr std::array<std::size_t, 16> later{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
        constexpr std::array<std::size_t, 4> rates{44'100, 48'000, 32'000, 0};
        const std::size_t kilobits = (version() == 3 ? first : later)[bits >> 12 & 15];
        const std::size_t rate = rates[bits >> 10 & 3];
        if ((bits & 0xFFE6'0000) != 0xFFE2'0000 || version() == 1 || kilobits == 0 || rate == 0) return 0;
        return (version() == 0 ? 288'000 : 144'000) * kilobits / rate + (bits >> 9 & 1);
    }
    // Whether both are frames, of one version and sample rate.
    [[nodiscard]] bool goes_with(FrameHeader other) const {
        return frame_size() > 0 && other.frame_size() > 0 && ((bits ^ other.bits) & 0x18'0C00) == 0;
    }
    // Where a Xing header would lie.
    [[nodiscard]] std::size_t past_side_info() const {
        const bool mono = (bits >> 6 & 3) == 3;
        return version() == 3 ? (mono ? 21 : 36) : (mono ? 13 : 21);
    }
};

// How many frames follow this one, if it is a header that says.
std::optional<std::uint32_t> frames_stated(std::string_view frame) {
    const std::size_t tag = std::min(frame.substr(0, 48).find("Xing"), frame.substr(0, 48).find("Info"));
    if (tag == std::string_view::npos || tag + 12 > frame.size() || (frame[tag + 7] & 1) == 0) return {};
    return std::byteswap(detail::ByteReader(bytes_of(frame.substr(tag + 8))).get<std::uint32_t>());
}

// Any bytes may look like one header, but not like three in a row, or like two that end the file.
bool begins_frames(std::string_view rest) {
    const FrameHeader first = FrameHeader::of(rest);
    for (int count = 0; count < 3; ++count) {
        const FrameHeader next = FrameHeader::of(rest);
        if (!next.goes_with(first)) return count == 2 && (rest.empty() || rest.starts_with("TAG"));
        rest.remove_prefix(std::min(next.frame_size(), rest.size()));
    }
    return true;
}

// Takes tags and stray bytes off the front, as players do.
std::string_view from_next_frames(std::string_view rest) {
    rest = past_tags(rest);
    while (!rest.empty() && !begins_frames(rest)) rest.remove_prefix(std::min(rest.find('\xFF', 1), rest.size()));
    return rest;
}

struct Mp3Frames {
    std::string bytes;
    std::uint64_t count = 0;
    bool one_rate = true;
};

// A file's frames, without whatever lies between them.
Mp3Frames frames_in(std::string_view rest) {
    Mp3Frames frames;
    rest = from_next_frames(rest);
    for (const FrameHeader first = FrameHeader::of(rest); !rest.empty(); ++frames.count) {
        const std::string_view frame = rest.substr(0, FrameHeader::of(rest).frame_size());
        frames.one_rate = frames.one_rate && FrameHeader::of(frame).goes_with(first);
        frames.bytes += frame;
        rest = past_tags(rest.substr(frame.size()));
        if (!FrameHeader::of(rest).goes_with(first)) rest = from_next_frames(rest);
    }
    return frames;
}

bool is_other_container(std::string_view file) {
    constexpr std::string_view magics[] = {"RIFF", "RIFX", "RF64", "riff", "FORM", "OggS", "fLaC", "caff", ".snd"};
    return std::ranges::contains(magics, past_tags(file).substr(0, 4));
}

// A header that promises more frames than a sound may have. With none, the decoder guesses the length from the first
// frame's size, and stops there.
std::string endless_header(FrameHeader like) {
    const FrameHeader header{(like.bits & 0xFFFF'0CFF) | 0x1'9000};  // no checksum, no padding, the ninth bit rate
    const auto big_endian = [](std::uint32_t value) {
        const auto bytes = std::bit_cast<std::array<char, 4>>(std::byteswap(value));
        return std::string(bytes.begin(), bytes.end());
    };
    std::string frame = big_endian(header.bits);
    frame.resize(header.past_side_info());
    frame += "Xing" + big_endian(1) + big_endian(900'000);
    frame.resize(header.frame_size());
    return frame;
}

}  // namespace

Ending ending_of(ByteView file) {
    if (text_of(file).starts_with("OggS")) return ogg_ending(file);
    return lacks_samples(text_of(file)) ? Ending::cut_short : Ending::whole;
}

std::optional<Mp3Stream> mp3_stream_of(ByteView file) {
    std::string_view contents = text_of(file);
    if (const std::optional<Chunk> format = find_chunk(contents, "fmt ")) {
        if (!format->contents.starts_with(std::string_view("\x55\0", 2))) return {};
        contents = find_chunk(contents, "data").value_or(Chunk()).contents;
    } else if (is_other_container(contents)) {
        return {};
    }
    const auto [bytes, count, one_rate] = frames_in(contents);
    if (count < 2) return {};
    std::string_view frames = bytes;
    const FrameHeader first = FrameHeader::of(frames);

    // Files that have been joined or edited keep a header that counts too few.
    const std::optional<std::uint32_t> stated = frames_stated(frames);
    const bool trusted = stated && count <= *stated + std::uint64_t{2};
    if (stated && !trusted) frames.remove_prefix(first.frame_size());
    detail::ByteWriter stream;
    if (!trusted) stream.put_bytes(bytes_of(endless_header(first)));
    stream.put_bytes(bytes_of(frames));
    return Mp3Stream{stream.take(), trusted, one_rate};
}

bool begins_as_mp3(ByteView file) {
    const std::string_view start = text_of(file);
    const bool has_sync = FrameHeader::of(start).bits >> 21 == 0x7FF;
    return (start.starts_with("ID3") || has_sync) && !is_other_container(start);
}

}  // namespace rondo::cook
