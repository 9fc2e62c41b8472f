#include "map_fixture.hpp"

#include <stdexcept>

#include <libdeflate.h>
#include <zstd.h>

#include "cook/importers.hpp"
#include "cook/link.hpp"

namespace test {

using namespace rondo;

std::string small_tileset(std::string_view inside) {
    return format_text(
        R"(<tileset firstgid="1" name="small" tilewidth="2" tileheight="2"><image source="tiles.png"/>{}</tileset>)",
        inside);
}

std::string large_tileset(std::string_view inside) {
    return format_text(
        R"(<tileset firstgid="1" name="large" tilewidth="16" tileheight="16"><image source="large.png"/>{}</tileset>)",
        inside);
}

std::string tmx(Vec2i size, int side, std::string_view inside, std::string_view attributes) {
    return format_text(R"(<map width="{}" height="{}" tilewidth="{}" {} {} {}>{}</map>)", size.x, size.y, side,
                       attributes.contains("tileheight") ? "" : format_text(R"(tileheight="{}")", side),
                       attributes.contains("orientation") ? "" : R"(orientation="orthogonal")", attributes, inside);
}

std::string csv_layer(std::string_view cells, std::string_view attributes) {
    return format_text(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, cells);
}

std::string ldtk(std::string_view rest, std::string_view layer_definition) {
    return format_text(R"({{"jsonVersion": "1.5.3", "defs": {{"layers": [{{"uid": 1 {}}}], "entities": [{{"uid": 1}}],
        "tilesets": [{{"uid": 1, "identifier": "Small", "relPath": "tiles.png", "tileGridSize": 2,
                       "enumTags": [{{"enumValueId": "Wall", "tileIds": [4]}}],
                       "customData": [{{"tileId": 4, "data": "{{\"hardness\": 3}}"}}]}}]}}, {}}})",
                       layer_definition, rest);
}

std::string ldtk_level(std::string_view name, std::string_view layers, std::string_view more) {
    return format_text(
        R"({{"identifier": "{0}", "iid": "iid-{0}", "pxWid": 4, "pxHei": 2, "layerInstances": [{1}] {2}}})", name,
        layers, more);
}

std::string ldtk_layer(std::string_view name, std::string_view type, std::string_view contents) {
    return format_text(R"({{"__identifier": "{}", "__type": "{}", "__gridSize": 2, "__cWid": 2, "__cHei": 1,
                            "layerDefUid": 1, "__tilesetDefUid": 1, {}}})",
                       name, type, contents);
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        unsigned three = 0;
        for (std::size_t i = at; i < at + 3; ++i) three = three << 8 | (i < bytes.size() ? std::uint8_t(bytes[i]) : 0);
        for (std::size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? digits[three >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string packed(std::string_view bytes, std::string_view method) {
    if (method.empty()) return std::string(bytes);
    std::string out(bytes.size() + 100, '\0');
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    const auto deflate = method == "gzip" ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    out.resize(method == "zstd" ? ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1)
                                : deflate(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

MapFixture::MapFixture() {
    folder.write("tiles.png", Asset("", drawn({"RGRRGGBBWW", "BYRRGGBBWW"})).content);
    folder.write("large.png", Asset("", filled({128, 16}, colors::red)).content);
}

std::string MapFixture::cook(const std::string& file, std::string_view text) {
    folder.write(file, text);
    const cook::Products products =
        cook::import_with(cook::all_importers(), cook::Source::under(folder.path(), file), {.root = folder.path()});
    notes = products.notes;
    auto pak = cook::make_pak({&products, 1});
    if (!pak) return pak.error()[0].message;
    assets = detail::Pak::open(*std::move(pak), "test.pak").and_then(Catalog::open).value();
    return {};
}

const TileMap& MapFixture::map_of(std::string_view text) {
    if (const std::string error = cook("m.tmx", text); !error.empty()) throw std::runtime_error(error);
    return assets.data<TileMap>("m");
}

void MapFixture::paint(Vec2i size, const std::function<void(Canvas&)>& draw) {
    list.begin(size, {.view = Rect::between({}, size)}, colors::clear);
    const detail::ActionMap actions;
    const detail::SharedState shared;
    Canvas canvas({list, assets, actions, shared}, {});
    canvas.sampling(Sampling::nearest);
    draw(canvas);
}

Picture MapFixture::shot(Vec2i size, const std::function<void(Canvas&)>& draw) {
    paint(size, draw);
    return render::Renderer::create(nullptr, assets).value()->capture(list).value();
}

std::vector<std::string> MapFixture::look(const TileMap& map, const MapDrawOptions& options) {
    return letters(shot({static_cast<int>(map.exported.w), static_cast<int>(map.exported.h)}, [&](Canvas& c) {
        const auto placed = c.transform(-map.exported.min());
        draw_map(c, map, options);
    }));
}

}  // namespace test
