#include "map_import.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::string_view map = R"({"type": "map", "class": "A", "orientation": "orthogonal",
        "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "t.png", "tiles": [{"id": 0, "type": "A"}]}],
        "layers": [{"type": "objectgroup", "class": "A", "objects": [{"id": 1, "gid": 1, "x": 0, "y": 8, "properties": [
            {"name": "b", "type": "class", "propertytype": "B", "value": {"f": "t.png", "n": 2, "o": 1}}]}]}]})";
    test::map_folder().write("p.tiled-project", rondo::text_of(std::as_bytes(std::span(data, size))));
    test::import_map(rondo::cook::tiled, "m.tmj", rondo::bytes_of(map));
    return 0;
}
