#include <iterator>

#include <rondo/text/text_arguments.hpp>

namespace rondo::detail {

const TextOptions* given_options(const TextOptions* so_far, const TextOptions& argument) {
    if (&argument == &no_text_options) return so_far;
    RONDO_ASSERT(so_far == &no_text_options, "a text was given options twice; put them all in one pair of braces");
    return &argument;
}

void append_text(std::string& out, std::string_view text, fmt::format_args values) {
    if (values.get(0)) {
        fmt::vformat_to(std::back_inserter(out), text, values);
    } else {
        out += text;
    }
}

}  // namespace rondo::detail
