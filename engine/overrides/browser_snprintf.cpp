// What nlohmann/json and Boost call for `snprintf` in the engine's own code under Emscripten. Each only puts a number
// in an error's text, and the C library's is 4 KB of a site's download. A game that calls `snprintf` gets that one.
#ifdef __EMSCRIPTEN__

#include <cstdarg>
#include <cstddef>
#include <string>
#include <string_view>

#include <rondo/base/error.hpp>

// Only for the conversions that those two use.
extern "C" int rondo_snprintf(char* out, std::size_t size, const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    std::string text;
    for (std::string_view rest = format; !rest.empty();) {
        const auto take = [&](std::string_view conversion) {
            const bool found = rest.starts_with(conversion);
            if (found) rest.remove_prefix(conversion.size());
            return found;
        };
        if (take("%d")) {
            text += rondo::format_text("{}", va_arg(values, int));
        } else if (take("%.4X")) {
            text += rondo::format_text("{:04X}", va_arg(values, int));
        } else if (take("%s")) {
            text += va_arg(values, const char*);
        } else {
            RONDO_ASSERT(rest.front() != '%', "rondo_snprintf lacks a conversion of '{}'; add it", format);
            text += rest.front();
            rest.remove_prefix(1);
        }
    }
    va_end(values);
    if (size > 0) out[text.copy(out, size - 1)] = '\0';
    return static_cast<int>(text.size());
}

#endif
