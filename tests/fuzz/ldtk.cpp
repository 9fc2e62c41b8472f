#include "map_import.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    test::import_map(rondo::cook::ldtk, "m.ldtk", std::as_bytes(std::span(data, size)));
    return 0;
}
