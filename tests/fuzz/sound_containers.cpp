#include <rondo/base/error.hpp>

#include "sounds/containers.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    static_cast<void>(cook::ending_of(file));
    const auto mp3 = cook::mp3_stream_of(file);
    RONDO_ASSERT(!mp3 || mp3->bytes.at(0) == std::byte{0xFF}, "a stream begins with no frame");
    return 0;
}
