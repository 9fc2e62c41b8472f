#include "fonts/font_file.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Expected<cook::FontFile> font = cook::FontFile::open(std::as_bytes(std::span(data, size)), "fuzz.ttf");
    if (!font) return 0;
    RONDO_ASSERT(!font->codes.empty() && font->line_height > 0, "an empty font was accepted");
    if (font->codes.size() > 8) font->codes.resize(8);
    for (const char32_t code : font->codes) static_cast<void>(font->outline(code, 32 * font->advance(code)));
    static_cast<void>(font->kerning());
    return 0;
}
