#include "sounds/loop_tags.hpp"

#include <optional>
#include <string>

#include <rondo/base/parse.hpp>

#include "sounds/containers.hpp"

namespace rondo::cook {
namespace {

using detail::ByteReader;

/// FLAC's metadata blocks each start with a type and a big-endian size of three bytes.
std::string flac_comments(ByteReader reader) {
    constexpr std::uint8_t comments_type = 4;
    constexpr std::uint8_t last_flag = 0x80;
    reader.get_bytes(4);
    while (reader.ok()) {
        const auto header = std::byteswap(reader.get<std::uint32_t>());
        const ByteView block = reader.get_bytes(header & 0xFF'FFFF);
        if ((header >> 24 & ~last_flag) == comments_type) return std::string(text_of(block));
        if ((header >> 24 & last_flag) != 0) break;
    }
    return {};
}

std::string comments_of(ByteView file) {
    if (text_of(file).starts_with("OggS")) return scan_ogg(file).comments;
    return text_of(file).starts_with("fLaC") ? flac_comments(ByteReader(file)) : "";
}

}  // namespace

std::vector<std::string> tags_of(ByteView file) {
    const std::string comments = comments_of(file);
    ByteReader reader(bytes_of(comments));
    const auto next_text = [&] { return text_of(reader.get_bytes(reader.get<std::uint32_t>())); };
    next_text();  // the encoder's name

    std::vector<std::string> tags;
    for (auto count = reader.get<std::uint32_t>(); count > 0 && reader.ok(); --count) {
        if (const std::string_view tag = next_text(); tag.contains('=')) tags.emplace_back(tag);
    }
    return tags;
}

Expected<LoopPoints> loop_from_tags(ByteView file, std::uint64_t frames) {
    LoopPoints loop{.end = frames};
    std::optional<int> length;
    for (const std::string& comment : tags_of(file)) {
        const std::size_t equals = comment.find('=');
        std::string key = lower_case(comment.substr(0, equals));
        std::erase(key, '_');
        if (key != "loopstart" && key != "looplength" && key != "loopend") continue;

        const int value = detail::parse_int(comment.substr(equals + 1)).value_or(-1);
        if (value < 0) {
            return fail("has the tag '{}', which is not a number of frames; give loop points in whole frames",
                        comment.substr(0, 60));
        }
        if (key == "loopstart") loop.start = value;
        if (key == "loopend" && value > 0) loop.end = value;
        if (key == "looplength" && value > 0) length = value;
    }
    if (length) loop.end = loop.start + *length;
    return loop;
}

}  // namespace rondo::cook
