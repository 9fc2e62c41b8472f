#pragma once

#include <map>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/math/vec2.hpp>

namespace rondo::cook {

/// The descriptor of a bitmap font in AngelCode's BMFont format. Measures are in pixels.
struct BmFont {
    /// What its codes are in. Tools that write Unicode often say "ANSI", which agrees with it from 0xA0 on.
    enum class CodePage : std::uint8_t { unicode, ansi, other };

    struct Char {
        int code = 0;  ///< -1 stands for any that is missing.
        Vec2i corner{};
        Vec2i size{};
        Vec2i offset{};  ///< From the pen, at the top of the line.
        float advance = 0;
        int page = 0;
        int channels = 15;  ///< Bits for blue, green, red and alpha.
    };
    struct Kerning {
        int first = 0;
        int second = 0;
        float amount = 0;
    };

    std::string face{};
    int size = 0;
    int line_height = 0;
    int base = 0;
    Vec2i page_size{};
    CodePage code_page = CodePage::unicode;
    bool packed = false;           ///< Each channel of a page holds other characters.
    bool encodes_outline = false;  ///< A channel's lower half is the outline's cover, and its upper half the letter's.
    std::map<int, std::string> pages{};
    std::vector<Char> chars{};
    std::vector<Kerning> kernings{};
};

/// Whether a file of no telling extension begins as a descriptor does.
[[nodiscard]] bool is_bmfont(ByteView file);

/// Reads the text, XML or binary form. The error leaves the file's name to the caller.
[[nodiscard]] Expected<BmFont> parse_bmfont(ByteView file);

}  // namespace rondo::cook
