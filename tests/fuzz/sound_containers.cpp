#include <rondo/base/error.hpp>

#include "sounds/containers.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    const cook::Ending ending = cook::ending_of(file);
    RONDO_ASSERT(ending <= cook::Ending::cut_short || text_of(file).starts_with("OggS"), "only Ogg has streams");
    return 0;
}
