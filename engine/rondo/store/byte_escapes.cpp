#include <rondo/base/text.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/store/byte_escapes.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view byte_mark = "\xEF\xB7\x90";

std::string with_bytes_escaped(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view rest = text;
        const bool malformed = take_code_point(text) == 0xFFFD && rest.size() - text.size() == 1;
        const std::string_view letter = rest.substr(0, rest.size() - text.size());
        if (!malformed && letter != byte_mark) {
            escaped += letter;
            continue;
        }
        for (const char byte : letter) escaped += format_text("{}{:02x}", byte_mark, static_cast<unsigned char>(byte));
    }
    return escaped;
}

std::string with_bytes_unescaped(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const auto byte = text.starts_with(byte_mark) && text.size() >= byte_mark.size() + 2
                              ? Blob::from_hex(text.substr(byte_mark.size(), 2))
                              : std::nullopt;
        bytes += byte ? text_of(byte->bytes()) : text.substr(0, 1);
        text.remove_prefix(byte ? byte_mark.size() + 2 : 1);
    }
    return bytes;
}

void change_texts(Document& document, std::string (*change)(std::string_view)) {
    document.text = change(document.text);
    for (std::string& key : document.keys) key = change(key);
    for (Document& item : document.items) change_texts(item, change);
}

}  // namespace

void escape_bytes(Document& document) { change_texts(document, with_bytes_escaped); }

void unescape_bytes(Document& document) { change_texts(document, with_bytes_unescaped); }

}  // namespace rondo::detail
