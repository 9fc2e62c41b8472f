#include "rondo/make_rule.hpp"

namespace rondo::tool {

std::string make_rule(const std::string& target, std::span<const std::string> inputs) {
    std::string rule;
    const auto add = [&](std::string_view path) {
        // The syntax has no way to write some names. For such a file, name one that is never there: it runs each time.
        const bool writable = path.find_first_of("\\\n\r\t\"'*?<>|^`;&") == std::string_view::npos;
        for (const char c : writable ? path : "always-cook") {
            if (c == ' ' || c == '#') rule += '\\';
            rule.append(c == '$' ? 2 : 1, c);
        }
    };
    add(target);
    rule += ':';
    for (const std::string& path : inputs) rule += ' ', add(path);
    return rule + '\n';
}

}  // namespace rondo::tool
