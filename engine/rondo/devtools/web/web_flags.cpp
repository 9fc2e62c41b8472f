#include <rondo/base/parse.hpp>
#include <rondo/devtools/flags.hpp>

namespace rondo::detail {

// The words come from web/page/game.js, so a page needs no parser.
Expected<Flags> parse_flags(std::span<const char* const> words, std::span<const CommandFlag> /*own*/) {
    Flags flags;
    for (const std::string_view word : words) {
        const std::string_view value = word.substr(word.find('=') + 1);
        if (word.starts_with("--replay=")) flags.replay = value;
        if (!word.starts_with("--seed=")) continue;
        flags.seed = parse_unsigned(value);
        if (!flags.seed) return fail("--seed cannot be '{}'; give a whole number from 0 up", value);
    }
    return flags;
}

}  // namespace rondo::detail
