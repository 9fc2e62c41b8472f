#include "map_use.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const auto map = rondo::detail::decode_map(std::as_bytes(std::span(data, size)))) test::use_map(*map);
    return 0;
}
