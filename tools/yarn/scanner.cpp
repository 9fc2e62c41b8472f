#include "yarn/scanner.hpp"

#include <algorithm>

namespace rondo::yarn {
namespace {

// Letters of any script and emoji, but not the spaces, quotes and dashes that word processors put in.
bool is_name_letter(char32_t c) {
    if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    const bool joiner = c == 0x200C || c == 0x200D;
    const bool sign = (c < 0xC0 && c != 0xAA && c != 0xB5 && c != 0xBA) || c == 0xD7 || c == 0xF7 || c == 0x2212;
    return joiner || !(sign || (c >= 0x2000 && c <= 0x205F) || (c >= 0x3000 && c <= 0x3003) || c == 0xFEFF);
}

}  // namespace

Space space_at(std::string_view text) {
    if (text.empty()) return {};
    const std::size_t size = text.size();
    const char32_t c = take_code_point(text);
    const std::size_t bytes = size - text.size();
    if (c == '\t') return {bytes, 8};
    if (c == 0x3000) return {bytes, 2};
    if (c == 0x200B || c == 0xFEFF) return {bytes, 0};
    const bool narrow = c == ' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F;
    return narrow ? Space{bytes, 1} : Space{};
}

std::string_view stripped(std::string_view text) {
    Scanner in(text, {});
    in.skip_spaces();
    const std::string_view from = in.rest;
    std::size_t size = 0;
    for (; !in.rest.empty(); in.skip_spaces()) {
        take_code_point(in.rest);
        size = from.size() - in.rest.size();
    }
    return from.substr(0, size);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

void Scanner::skip_spaces() {
    while (const std::size_t bytes = space_at(rest).bytes) rest.remove_prefix(bytes);
}

bool Scanner::at_end() {
    skip_spaces();
    return rest.empty() || rest.starts_with("//");
}

bool Scanner::take(std::string_view sign) {
    skip_spaces();
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(sign.size());
    return true;
}

bool Scanner::take_word(std::string_view word) {
    Scanner ahead = *this;
    if (ahead.take_name() != word) return false;
    *this = ahead;
    return true;
}

std::string_view Scanner::take_name() {
    skip_spaces();
    const std::string_view from = rest;
    if (rest.empty() || (rest[0] >= '0' && rest[0] <= '9')) return {};
    for (std::string_view ahead = rest; !ahead.empty() && is_name_letter(take_code_point(ahead));) rest = ahead;
    return from.substr(0, from.size() - rest.size());
}

std::string Scanner::expect_name(std::string_view what) {
    const std::string_view name = take_name();
    if (name.empty()) expected(what);
    return std::string(name);
}

void Scanner::expect(std::string_view sign) {
    if (!take(sign)) expected(sign);
}

void Scanner::close_command() {
    expect(">>");
    if (rest.starts_with('>')) refuse(R"(ends a command with >>>; remove one >, or write \> to have it said)");
}

void Scanner::expected(std::string_view what) {
    skip_spaces();
    if (rest.empty()) refuse("ends where {} should be; add it on this line", what);
    std::string_view after = rest;
    for (int letters = 0; letters < 20 && !after.empty(); ++letters) take_code_point(after);
    refuse("has \"{}\" where {} should be; correct it", rest.substr(0, rest.size() - after.size()), what);
}

}  // namespace rondo::yarn
