#include <algorithm>
#include <array>
#include <ranges>

#include <CLI/CLI.hpp>

#include <rondo/base/parse.hpp>
#include <rondo/devtools/flags.hpp>
#include <rondo/devtools/literal_word.hpp>
#include <rondo/frame/input/actions.hpp>

namespace rondo::detail {
namespace {

// What was wanted in place of a value that will not do; empty if it will.
using Wanted = std::string;

std::optional<LagFlag> parse_lag(std::string_view text) {
    constexpr int longest = 5000;
    std::array<std::string_view, 3> parts{"", "0", "0"};
    std::size_t count = 0;
    for (const auto part : std::views::split(text, ':')) {
        if (count == parts.size()) return {};
        parts[count++] = std::string_view(part);
    }
    const LagFlag lag{parse_int(parts[0]).value_or(-1), parse_int(parts[1]).value_or(-1),
                      static_cast<float>(parse_real(parts[2]).value_or(-1))};
    if (std::min(lag.round_trip, lag.jitter) < 0 || std::max(lag.round_trip, lag.jitter) > longest) return {};
    return lag.loss >= 0 && lag.loss <= 100 ? std::optional(lag) : std::nullopt;
}

Expected<> check_match_flags(const Flags& flags) {
    const int ways = (flags.host.empty() ? 0 : 1) + (flags.join.empty() ? 0 : 1) + (flags.spectate.empty() ? 0 : 1);
    if (ways > 1) return fail("a seat is in one match; give only one of --host, --join and --spectate");
    if (ways > 0 && !flags.replay.empty()) return fail("a recording is not played online; drop --replay");
    if (flags.players < 0 || flags.players > max_players)
        return fail("--players cannot be '{}'; give from 1 to {}", flags.players, max_players);
    if (flags.players > 0 && flags.host.empty()) return fail("--players is for the host of a match; add --host WHERE");
    return {};
}

// Values are not left to CLI11, which would take 010 for 8.
template <class T>
Wanted read_value(const std::string& value, std::string_view shown, T& target) {
    if constexpr (std::same_as<T, bool>) {
        target = true;
        if (value != "true") return "none";
    } else if constexpr (std::same_as<T, int>) {
        if (!parse_int(value)) return "a whole number";
        target = parse_int(value).value_or(0);
    } else if constexpr (std::same_as<T, std::optional<std::uint64_t>>) {
        target = parse_unsigned(value);
        if (!target) return "a whole number from 0 up";
    } else if constexpr (std::same_as<T, std::optional<Vec2i>>) {
        const std::size_t cross = value.find_first_of("xX");
        target = Vec2i{parse_int(value.substr(0, cross)).value_or(0), parse_int(value.substr(cross + 1)).value_or(0)};
        if (cross == std::string::npos || std::min(target->x, target->y) < 1 ||
            std::max(target->x, target->y) > Flags::max_side)
            return format_text("a size such as 1280x720, from 1 to {} pixels each way", Flags::max_side);
    } else if constexpr (std::same_as<T, std::optional<LagFlag>>) {
        target = parse_lag(value);
        if (!target) return "milliseconds up to 5000 and a percentage, as in 150 or 150:30:5";
    } else {
        target = value;
        if (value.empty() && shown == "WHERE") return "ADDRESS:PORT, or a relay's URL";
        if (value.empty() && shown == "INVITATION") return "the host's invitation";
        if (shown == "vulkan|gles" && value != "vulkan" && value != "gles") return "vulkan or gles";
        if (shown != "TEXT" && value.empty()) return "a path";
    }
    return {};
}

std::string lacks_value(std::string_view flag, std::string_view shown) {
    return format_text("{0} needs a value; write {0} {1}", flag, shown);
}

// CLI11, told of every flag.
struct FlagParser : CLI::App {
    FlagParser(Flags& flags, std::span<const CommandFlag> own) {
        set_help_flag();
        allow_extras()->allow_windows_style_options(false);
        // The game's own come first, so that a release can add a standard flag of any name.
        for (const CommandFlag& flag : own) {
            const auto add_own = [&](auto* target) {
                RONDO_ASSERT(flag.name.starts_with("--") && target != nullptr,
                             "'{}' cannot be a game's flag; give it a variable, and a name that starts with --",
                             flag.name);
                add(flag.name, std::array{"", "N", "TEXT"}[flag.target.index()], *target, flag.help);
            };
            std::visit(add_own, flag.target);
        }
        add("--headless", "", flags.headless, "no window or sound card, as fast as it can");
        add("--ticks", "N", flags.ticks, "stop at tick N");
        add("--seed", "N", flags.seed, "seed the game (0 if headless, else the time)");
        add("--script", "FILE", flags.script, "input as text, such as '30 press fire'");
        add("--record", "FILE", flags.record, "write a recording of the run");
        add("--keyframes", "N", flags.keyframes, "with a keyframe every N ticks; 0 for only the ends");
        add("--replay", "FILE", flags.replay, "play a recording, and fail if it diverges");
        add("--save-state", "FILE", flags.save_state, "save the whole game at exit");
        add("--load-state", "FILE", flags.load_state, "start from such a save");
        add("--dump-state", "FILE", flags.dump_state, "write the whole game as JSON at exit");
        add("--live-edit", "FILE", flags.live_edit, "go on from FILE, and save to it when standard input ends");
        add("--check-determinism", "", flags.check_determinism,
            "fail at the first tick that a copy would run differently");
        add("--check-rollback", "", flags.check_rollback,
            "go back and run again on every tick; fail with the field that differs");
        add("--screenshot", "FILE.png", flags.screenshot, "write the last frame");
        add("--audio-out", "FILE.wav", flags.audio_out, "write all the sound");
        add("--size", "WxH", flags.size, "the size of the window or screenshot, in pixels");
        add("--renderer", "vulkan|gles", flags.renderer, "use this back end and no other");
        add("--data-dir", "DIR", flags.data_dir, "where the profile, settings, slots and recordings live");
        add("--host", "WHERE", flags.host, "open a match at ADDRESS:PORT or through a relay's URL; prints invite=");
        add("--join", "INVITATION", flags.join, "join a match as the next player");
        add("--spectate", "INVITATION", flags.spectate, "watch a match");
        add("--players", "N", flags.players, "as the host, hold the first tick until there are N");
        add("--lag", "MS[:JITTER[:LOSS]]", flags.lag, "add this round trip, jitter and percentage of loss here");
        add("--help", "", flags.help, "print this");
    }

    // `shown` stands for the value in the help, and is empty if the flag takes none.
    void add(const std::string& flag, const std::string& shown, auto& target, const std::string& about) {
        if (get_option_no_throw(flag) != nullptr) return;
        const CLI::callback_t take = [flag, shown, &target](const CLI::results_t& values) {
            const std::string& value = values.at(0);
            const Wanted wanted = read_value(value, shown, target);
            if (shown.empty() && !wanted.empty()) throw CLI::ValidationError(flag + " takes no value; see --help");
            if (value.starts_with("--")) throw CLI::ValidationError(lacks_value(flag, shown));
            if (wanted.empty()) return true;
            throw CLI::ValidationError(format_text("{} cannot be '{}'; give {}", flag, value, wanted));
        };
        CLI::Option* option = add_option(flag == "--help" ? "-h,--help" : flag, take, about);
        option->type_name(shown)->expected(shown.empty() ? 0 : 1)->take_last();
    }
};

}  // namespace

Expected<Flags> parse_flags(std::span<const char* const> words, std::span<const CommandFlag> own) {
    Flags flags;
    FlagParser parser(flags, own);
    std::vector<std::string> stack;
    for (const std::string_view word : words | std::views::reverse) {
        // After `--name=`, CLI11 would take the next word for the value.
        if (word.starts_with("--") && word.find('=') == word.size() - 1) stack.emplace_back();
        stack.push_back(literal_word(word));
    }
    try {
        parser.parse(stack);
    } catch (const CLI::ArgumentMismatch&) {
        return fail("{}", lacks_value(words.back(), parser.get_option(words.back())->get_type_name()));
    } catch (const CLI::ParseError& error) {
        return fail("{}", error.what());
    }
    if (const std::vector<std::string> rest = parser.remaining(); !rest.empty()) {
        const auto written = std::ranges::find(words, rest[0], literal_word);
        return fail("there is no flag '{}'; see --help", written != words.end() ? *written : rest[0]);
    }
    if (!flags.replay.empty() && !flags.load_state.empty())
        return fail("a recording has its own start; drop --load-state");
    return check_match_flags(flags).transform([&] { return std::move(flags); });
}

std::string flags_help(std::string_view program, std::span<const CommandFlag> own) {
    Flags unused;
    FlagParser parser(unused, own);
    parser.usage(format_text("usage: {} [FLAG...]", program));
    parser.footer("On exit it prints tick=N hash=H. Logs go to standard error.");
    return parser.help();
}

}  // namespace rondo::detail
