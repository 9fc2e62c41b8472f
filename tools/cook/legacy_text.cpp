#include "cook/legacy_text.hpp"

#include <rondo/base/parse.hpp>

namespace rondo::cook {

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const bool replacement = text.starts_with("\xEF\xBF\xBD");
        if (take_code_point(text) == 0xFFFD && !replacement) return false;
    }
    return true;
}

std::string from_windows_1252(std::string_view text) {
    constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        detail::append_utf8(result, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
    return result;
}

}  // namespace rondo::cook
