#include "pictures/aseprite_file.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto file = cook::aseprite::parse(std::as_bytes(std::span(data, size)));
    // A large canvas is allowed, and would only slow the search.
    if (file && cook::pixels_in(file->sheet.size) * std::ssize(file->frames) < 10'000) {
        const auto frames = cook::aseprite::flatten(*file, file->frames.size());
        RONDO_ASSERT(!frames || frames->size() == file->sheet.lengths.size(), "a frame has no picture");
    }
    return 0;
}
