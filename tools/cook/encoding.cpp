#include "cook/encoding.hpp"

#include <algorithm>
#include <cstdint>

#include <iconv.h>

#include <rondo/base/parse.hpp>

namespace rondo::cook {

std::optional<std::size_t> first_line_not_utf8(std::string_view text) {
    for (std::size_t line = 1; !text.empty();) {
        const bool replacement = text.starts_with("\xEF\xBF\xBD");
        const char32_t point = take_code_point(text);
        if (point == 0xFFFD && !replacement) return line;
        line += point == '\n' ? 1 : 0;
    }
    return {};
}

Expected<std::string> from_encoding(std::string_view text, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return fail(R"(has the unknown "encoding" "{}" in rondo.json; give one such as windows-1251 or cp932)",
                    encoding);
    }
    std::string source(text);
    std::string result(4 * text.size(), '\0');
    char* in = source.data();
    char* out = result.data();
    std::size_t unread = source.size();
    std::size_t room = result.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv(converter, nullptr, nullptr, &out, &room);  // some hold a letter back, in case an accent follows
    iconv_close(converter);
    result.resize(result.size() - room);
    if (unread == 0) return result;
    return fail(R"(line {}: is not {}; correct its "encoding" in rondo.json, or save it as UTF-8)",
                1 + std::ranges::count(result, '\n'), encoding);
}

Expected<std::string> text_file(ByteView file, const std::string& encoding) {
    if (!encoding.empty()) {
        const std::string_view raw = text_of(file);
        const Expected<std::string> text = from_encoding(raw, encoding);
        // Most encodings take any bytes, so a file that has since been saved as UTF-8 would come out garbled.
        const bool beyond_ascii = std::ranges::any_of(raw, [](char byte) { return (byte & 0x80) != 0; });
        if (beyond_ascii && !first_line_not_utf8(raw) && text != raw) {
            return fail(R"(is UTF-8, but rondo.json gives it the "encoding" "{}"; remove that)", encoding);
        }
        return text.and_then([](const std::string& utf8) { return text_file(bytes_of(utf8)); });
    }
    Expected<std::string> text = detail::decode_text(file);
    if (const auto line = text ? first_line_not_utf8(*text) : std::nullopt) {
        return fail(
            R"(line {}: is not UTF-8; save it as UTF-8 (in Excel, as "CSV UTF-8"), or name its "encoding" in rondo.json)",
            *line);
    }
    return text;
}

}  // namespace rondo::cook
