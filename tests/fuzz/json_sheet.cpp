#include "pictures/json_sheet.hpp"

#include <algorithm>

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    static_cast<void>(cook::is_json_sheet(file));
    const auto json = cook::parse_json_sheet(file);
    // Large frames are allowed, and would only slow the search.
    if (json &&
        std::ranges::all_of(json->frames, [](const auto& frame) { return cook::pixels_in(frame.whole) < 10'000; })) {
        const auto frames = cook::cut_json_sheet(cook::clear_bitmap({8, 8}), *json);
        RONDO_ASSERT(!frames || frames->pictures.size() == frames->sheet.lengths.size(), "a frame has no picture");
    }
    return 0;
}
