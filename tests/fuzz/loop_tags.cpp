#include "sounds/loop_tags.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static_cast<void>(cook::loop_from_tags(std::as_bytes(std::span(data, size)), 9000));
    return 0;
}
