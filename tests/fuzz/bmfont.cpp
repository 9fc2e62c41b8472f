#include "fonts/bmfont_file.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    static_cast<void>(cook::is_bmfont(file));
    const auto font = cook::parse_bmfont(file);
    RONDO_ASSERT(!font || (font->size > 0 && !font->chars.empty()), "an empty font was accepted");
    return 0;
}
