#include <rondo/base/parse.hpp>
#include <rondo/devtools/flags.hpp>

namespace rondo::detail {

// The words come from web/page/game.js, so a page needs no parser.
Expected<Flags> parse_flags(std::span<const char* const> words, std::span<const CommandFlag> /*own*/) {
    Flags flags;
    for (const std::string_view word : words) {
        const std::string_view value = word.substr(word.find('=') + 1);
        if (word.starts_with("--replay=")) flags.replay = value;
        if (word.starts_with("--join=")) flags.join = value;
        if (word.starts_with("--spectate=")) flags.spectate = value;
        if (!word.starts_with("--seed=") && !word.starts_with("--ticks=")) continue;
        std::optional<std::uint64_t>& number = word.starts_with("--seed=") ? flags.seed : flags.ticks;
        number = parse_unsigned(value);
        if (!number)
            return fail("{} cannot be '{}'; give a whole number from 0 up", word.substr(0, word.find('=')), value);
    }
    return flags;
}

}  // namespace rondo::detail
