#include <algorithm>
#include <array>

#include <rondo/state/reflect/names.hpp>

// The three spellings:
//   GCC    const char* f() [with T = ns::A<int>]       [with auto ...Values = {ns::E::a, (ns::E)1}]
//   Clang  const char *f() [T = ns::A<int>]            [Values = <ns::E::a, (ns::E)1>]
//   MSVC   const char *f<struct ns::A<int> >(void)     f<ns::E::a,(enum ns::E)0x1>(void)
namespace rondo::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool in_identifier(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

// The length of `text` without its last item, which starts after a comma or an opening bracket at its own depth.
std::size_t start_of_last_item(std::string_view text) {
    int depth = 0;
    std::size_t end = text.size();
    for (; end > 0; --end) {
        const char c = text[end - 1];
        if (std::string_view(">)}]").contains(c)) ++depth;
        if (std::string_view("<({[").contains(c) && --depth < 0) break;
        if (c == ',' && depth == 0) break;
    }
    return end;
}

struct Spellings {
    std::string_view ours;
    std::array<std::string_view, 3> theirs;  // without their spaces
};

constexpr std::array spellings{
    Spellings{"int8_t", {"signedchar"}},
    Spellings{"uint8_t", {"unsignedchar"}},
    Spellings{"int16_t", {"short", "shortint"}},
    Spellings{"uint16_t", {"unsignedshort", "shortunsignedint"}},
    Spellings{"uint32_t", {"unsignedint"}},
    Spellings{"int64_t", {"longlong", "longlongint", "__int64"}},
    Spellings{"uint64_t", {"unsignedlonglong", "longlongunsignedint", "unsigned__int64"}},
    Spellings{"string", {"basic_string<char>"}},
};

// Gives the template argument that `name` ends with the one spelling that saves and hashes use.
void settle_last_argument(std::string& name, std::size_t long_size) {
    const std::size_t start = start_of_last_item(name);
    const std::string argument = name.substr(start);
    if (start == 0 || argument.empty()) return;

    for (const auto& [ours, theirs] : spellings) {
        if (std::ranges::contains(theirs, argument)) name.replace(start, argument.size(), ours);
    }
    // `std::int64_t` is `long` on Linux, and `long long` on Windows and in a browser.
    if (argument == "long" || argument == "longint")
        name.replace(start, argument.size(), long_size == 8 ? "int64_t" : "int");
    if (argument == "unsignedlong" || argument == "longunsignedint")
        name.replace(start, argument.size(), long_size == 8 ? "uint64_t" : "uint32_t");
    if (is_digit(argument[0]) || argument[0] == '-') name.resize(name.find_last_not_of("UL") + 1);
    // Some compilers spell out the standard containers' default arguments.
    for (const std::string_view usual : {"allocator<", "char_traits<", "less<"}) {
        if (argument.starts_with(usual) && name[start - 1] == ',') name.resize(start - 1);
    }
}

}  // namespace

std::string type_name_in(std::string_view signature, std::size_t long_size) {
    constexpr std::string_view msvc_end = ">(void)";
    const std::string_view opening = signature.ends_with(msvc_end) ? "type_signature<" : "T = ";
    signature.remove_suffix(signature.ends_with(msvc_end) ? msvc_end.size() : 1);
    signature.remove_prefix(signature.find(opening) + opening.size());

    std::string name;
    for (std::size_t at = 0; at < signature.size(); ++at) {
        const std::size_t item = start_of_last_item(name);
        const std::string_view word = std::string_view(name).substr(item);
        if (signature.substr(at).starts_with("::")) {
            name.resize(item);
            ++at;
        } else if (signature[at] != ' ') {
            if (signature[at] == ',' || signature[at] == '>') settle_last_argument(name, long_size);
            name += signature[at];
        } else if (word == "struct" || word == "class" || word == "enum") {
            name.resize(item);
        }
    }
    return name;
}

std::vector<std::string_view> enumerators_in(std::string_view signature, int count) {
    signature.remove_suffix(signature.ends_with(">(void)") ? 7 : 2);
    std::vector<std::string_view> names(count);
    for (int i = count - 1; i >= 0; --i) {
        std::size_t start = signature.size();
        while (start > 0 && in_identifier(signature[start - 1])) --start;
        // A value without a name ends in its number, or in a character's closing quote.
        if (start < signature.size() && !is_digit(signature[start])) names[i] = signature.substr(start);
        if (i > 0) signature = signature.substr(0, start_of_last_item(signature) - 1);
    }
    return names;
}

}  // namespace rondo::detail
