#include "makers.hpp"

#include <libdeflate.h>

#include <rondo/state/document/json.hpp>

#include "cook/importers.hpp"
#include "cook/link.hpp"
#include "support/temp_dir.hpp"

namespace test {

using namespace rondo;

namespace {

std::string little_endian(const auto& values, int bytes_each) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int i = 0; i < bytes_each; ++i) bytes += static_cast<char>(value >> (8 * i));
    }
    return bytes;
}

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string sized(const std::string& rest) { return u32s({std::ssize(rest) + 4}) + rest; }

}  // namespace

std::string u8s(const std::vector<int>& values) { return little_endian(values, 1); }
std::string u16s(const std::vector<int>& values) { return little_endian(values, 2); }
std::string u32s(const std::vector<std::int64_t>& values) { return little_endian(values, 4); }
std::string rgba(const std::vector<Color>& pixels) { return std::string(text_of(std::as_bytes(std::span(pixels)))); }

std::string ase::text(const std::string& words) { return u16s({static_cast<int>(words.size())}) + words; }

std::string ase::deflated(const std::string& bytes) {
    const std::shared_ptr<libdeflate_compressor> packer(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    std::string out = zeros(libdeflate_zlib_compress_bound(packer.get(), bytes.size()));
    out.resize(libdeflate_zlib_compress(packer.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

std::string ase::chunk(int type, const std::string& data) { return sized(u16s({type}) + data); }

std::string ase::layer(const Layer& layer) {
    return chunk(0x2004, u16s({layer.flags, layer.type, layer.depth, 0, 0, layer.mode}) +
                             u8s({layer.opacity, 0, 0, 0}) + text("Ink") + (layer.type == 2 ? u32s({0}) : ""));
}

std::string ase::cel(const Place& place, int type, const std::string& rest) {
    return chunk(0x2005, u16s({place.layer, place.at.x, place.at.y}) + u8s({place.opacity}) + u16s({type, place.z}) +
                             zeros(5) + rest);
}

std::string ase::cel(const Place& place, Vec2i size, const std::string& pixels) {
    return cel(place, 2, u16s({size.x, size.y}) + deflated(pixels));
}

std::string ase::tags(const std::vector<Tag>& tags) {
    std::string data = u16s({static_cast<int>(tags.size())}) + zeros(8);
    for (const Tag& tag : tags) {
        data += u16s({tag.from, tag.to}) + u8s({tag.direction}) + u16s({tag.repeat}) + zeros(10) + text(tag.name);
    }
    return chunk(0x2018, data);
}

std::string ase::file(Vec2i size, const std::vector<Frame>& frames, const Header& header) {
    std::string bytes = u16s({0xA5E0, static_cast<int>(frames.size()), size.x, size.y, header.depth}) +
                        u32s({header.flags}) + u16s({250}) + zeros(8) + u8s({header.clear_index});
    bytes.resize(124);
    for (const Frame& frame : frames) {
        std::string data = u16s({0xF1FA, static_cast<int>(frame.chunks.size()), frame.milliseconds}) + zeros(6);
        for (const std::string& each : frame.chunks) data += each;
        bytes += sized(data);
    }
    return sized(bytes);
}

cook::Products imported(const std::vector<Asset>& files, const std::string& settings) {
    const TempDir folder;
    for (const auto& [file, content] : files) folder.write(file, content);
    return cook::import_with(cook::all_importers(), cook::Source::under(folder.path(), files[0].file),
                             {.root = folder.path(), .settings = detail::parse_json(bytes_of(settings)).value()});
}

std::string error_of(const cook::Products& products) {
    return products.errors.empty() ? "(no error)" : products.errors[0].message;
}

Picture picture_of(const cook::Products& products, const std::string& name) {
    for (const auto& picture : products.pictures) {
        if (picture.name == name) return {picture.bitmap.size, picture.bitmap.pixels};
    }
    ADD_FAILURE() << "there is no picture " << name << ": " << error_of(products);
    return {};
}

Catalog catalog_of(const cook::Products& products) {
    EXPECT_EQ(error_of(products), "(no error)");
    return Catalog::open(detail::Pak::open(cook::make_pak({&products, 1}).value(), "test.pak").value()).value();
}

}  // namespace test
