#include "maps/tiled/tiled_cells.hpp"

#include <memory>

#include <boost/beast/core/detail/base64.hpp>
#include <libdeflate.h>
#include <zstd.h>

#include <rondo/base/parse.hpp>

namespace rondo::cook::maps {
namespace {

// Whether they unpack to exactly the room that there is, which is what stops a bomb.
bool unpack_cells(std::string_view method, ByteView packed, std::span<std::byte> room) {
    if (method == "zstd") return ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size()) == room.size();
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    // Tiled goes by the header, and not by the label.
    const auto inflate =
        text_of(packed).starts_with("\x1F\x8B") ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    return inflater && inflate(inflater.get(), packed.data(), packed.size(), room.data(), room.size(), nullptr) ==
                           LIBDEFLATE_SUCCESS;
}

[[noreturn]] void refuse_cells(const Node& layer, std::string_view cause) {
    refuse(layer.file(), "layer \"{}\" {}; save it again from Tiled", layer["name"].text(), cause);
}

std::vector<std::uint32_t> base64_cells(const Node& layer, std::string_view text, std::size_t count) {
    const std::optional<Bytes> bytes = from_base64(text);
    if (!bytes) refuse_cells(layer, "has data that is not Base64");
    const Node method = layer["compression"];
    static_cast<void>(method.choice({"zlib", "gzip", "zstd"}));
    std::vector<std::uint32_t> cells(count);
    const std::span<std::byte> room = std::as_writable_bytes(std::span(cells));
    if (method.text().empty()) {
        if (bytes->size() != room.size()) {
            refuse_cells(layer, format_text("has {} bytes of data instead of {}", bytes->size(), room.size()));
        }
        std::copy(bytes->begin(), bytes->end(), room.begin());
    } else if (!unpack_cells(method.text(), *bytes, room)) {
        refuse_cells(layer, format_text("has {} data that is damaged, or is not {} cells", method.text(), count));
    }
    return cells;
}

}  // namespace

std::optional<Bytes> from_base64(std::string_view text) {
    std::string digits(text.substr(0, text.find_last_not_of("= \t\r\n") + 1));
    std::erase_if(digits, [](char letter) { return std::string_view(" \t\r\n").contains(letter); });
    Bytes bytes(digits.size());
    const auto [written, read] = boost::beast::detail::base64::decode(bytes.data(), digits.data(), digits.size());
    if (read < digits.size()) return {};
    bytes.resize(written);
    return bytes;
}

std::vector<std::uint32_t> read_cells(const Node& layer, const Node& data, std::size_t count) {
    constexpr std::uint32_t most = 0xFFFFFFFF;
    const bool base64 = layer["encoding"].choice({"csv", "base64"}) == 1;
    std::vector<std::uint32_t> cells;
    if (data.is(Document::Kind::list)) {
        for (std::size_t i = 0; i < data.value().items.size(); ++i) {
            cells.push_back(static_cast<std::uint32_t>(data.item(i).wide(0, most)));
        }
    } else if (base64) {
        return base64_cells(layer, data.text(), count);
    } else {
        for (std::string_view rest = trimmed(data.text()); !rest.empty();) {
            const std::size_t comma = std::min(rest.find(','), rest.size());
            const std::string_view word = trimmed(rest.substr(0, comma));
            const std::optional<std::uint64_t> id = detail::parse_unsigned(word);
            if (!id || *id > most) {
                refuse_cells(layer,
                             format_text("has \"{}\" instead of a tile in cell {}", word.substr(0, 20), cells.size()));
            }
            cells.push_back(static_cast<std::uint32_t>(*id));
            rest.remove_prefix(std::min(comma + 1, rest.size()));
        }
    }
    if (cells.size() != count) refuse_cells(layer, format_text("has {} cells instead of {}", cells.size(), count));
    return cells;
}

}  // namespace rondo::cook::maps
