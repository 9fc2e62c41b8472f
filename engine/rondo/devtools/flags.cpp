#include <algorithm>
#include <array>
#include <limits>

#include <rondo/base/parse.hpp>
#include <rondo/devtools/flags.hpp>

namespace rondo::detail {
namespace {

// What was wanted in place of a value that will not do; empty if it will.
using Wanted = std::string;

struct Standard {
    std::string_view name;
    std::string_view value;  // as the help shows it; empty if it takes none
    std::string_view help;
    Wanted (*set)(Flags& flags, std::string_view value);
};

template <auto Member>
Wanted set_true(Flags& flags, std::string_view /*value*/) {
    flags.*Member = true;
    return {};
}

template <auto Member>
Wanted set_path(Flags& flags, std::string_view value) {
    flags.*Member = value;
    return value.empty() ? "a path" : "";
}

template <auto Member>
Wanted set_count(Flags& flags, std::string_view value) {
    flags.*Member = parse_unsigned(value);
    return flags.*Member ? "" : "a whole number from 0 up";
}

Wanted set_size(Flags& flags, std::string_view value) {
    const std::size_t cross = std::min(value.find_first_of("xX"), value.size());
    const std::uint64_t width = parse_unsigned(value.substr(0, cross)).value_or(0);
    const std::uint64_t height = parse_unsigned(value.substr(std::min(cross + 1, value.size()))).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > Flags::max_side) {
        return format_text("a size such as 1280x720, from 1 to {} pixels each way", Flags::max_side);
    }
    flags.size = Vec2i{static_cast<int>(width), static_cast<int>(height)};
    return {};
}

Wanted set_renderer(Flags& flags, std::string_view value) {
    flags.renderer = value;
    return value == "vulkan" || value == "gles" ? "" : "vulkan or gles";
}

constexpr auto standard = std::to_array<Standard>({
    {"--headless", "", "no window or sound card, as fast as it can", set_true<&Flags::headless>},
    {"--ticks", "N", "stop at tick N", set_count<&Flags::ticks>},
    {"--seed", "N", "seed the game (0 if headless, else the time)", set_count<&Flags::seed>},
    {"--script", "FILE", "input as text, such as '30 press fire'", set_path<&Flags::script>},
    {"--record", "FILE", "write a recording of the run", set_path<&Flags::record>},
    {"--keyframes", "N", "with a keyframe every N ticks; 0 for none", set_count<&Flags::keyframes>},
    {"--replay", "FILE", "play a recording, and fail if it diverges", set_path<&Flags::replay>},
    {"--save-state", "FILE", "save the whole game at exit", set_path<&Flags::save_state>},
    {"--load-state", "FILE", "start from such a save", set_path<&Flags::load_state>},
    {"--dump-state", "FILE", "write the whole game as JSON at exit", set_path<&Flags::dump_state>},
    {"--live-edit", "FILE", "go on from FILE, and save to it when standard input ends", set_path<&Flags::live_edit>},
    {"--check-determinism", "", "fail at the first tick that a copy would run differently",
     set_true<&Flags::check_determinism>},
    {"--check-rollback", "", "go back and run again on every tick; fail with the field that differs",
     set_true<&Flags::check_rollback>},
    {"--screenshot", "FILE.png", "write the last frame", set_path<&Flags::screenshot>},
    {"--audio-out", "FILE.wav", "write all the sound", set_path<&Flags::audio_out>},
    {"--size", "WxH", "the size of the window or screenshot, in pixels", set_size},
    {"--renderer", "vulkan|gles", "use this back end and no other", set_renderer},
    {"--data-dir", "DIR", "where the profile, settings, slots and recordings live", set_path<&Flags::data_dir>},
    {"--help", "", "print this", set_true<&Flags::help>},
});

std::string_view value_of(const CommandFlag& flag) { return std::array{"", "N", "TEXT"}[flag.target.index()]; }

Wanted set_own(const CommandFlag& flag, std::string_view value) {
    if (auto* const* on = std::get_if<bool*>(&flag.target)) **on = true;
    if (auto* const* text = std::get_if<std::string*>(&flag.target)) **text = value;
    if (auto* const* number = std::get_if<int*>(&flag.target)) {
        const bool negative = value.starts_with('-');
        const auto size = parse_unsigned(value.substr(negative ? 1 : 0));
        if (!size || *size > std::numeric_limits<int>::max()) return "a whole number";
        **number = static_cast<int>(*size) * (negative ? -1 : 1);
    }
    return {};
}

}  // namespace

Expected<Flags> parse_flags(std::span<const char* const> words, std::span<const CommandFlag> own) {
    for (const CommandFlag& flag : own) {
        const bool has_target = std::visit([](const auto* target) { return target != nullptr; }, flag.target);
        RONDO_ASSERT(flag.name.starts_with("--") && has_target,
                     "'{}' cannot be a game's flag; give it a variable, and a name that starts with --", flag.name);
    }

    Flags flags;
    for (std::size_t next = 0; next < words.size();) {
        const std::string_view word = words[next++];
        const std::string_view name = word == "-h" ? "--help" : word.substr(0, word.find('='));
        const auto known = std::ranges::find(standard, name, &Standard::name);
        const auto custom = std::ranges::find(own, name, &CommandFlag::name);
        if (known == standard.end() && custom == own.end()) return fail("there is no flag '{}'; see --help", word);

        // The game's own comes first, so that a release can add a standard flag of any name.
        const std::string_view shown = custom != own.end() ? value_of(*custom) : known->value;
        std::string_view value;
        if (word.contains('=')) {
            if (shown.empty()) return fail("{} takes no value; see --help", name);
            value = word.substr(name.size() + 1);
        } else if (!shown.empty()) {
            if (next == words.size() || std::string_view(words[next]).starts_with("--")) {
                return fail("{0} needs a value; write {0} {1}", name, shown);
            }
            value = words[next++];
        }
        const Wanted wanted = custom != own.end() ? set_own(*custom, value) : known->set(flags, value);
        if (!wanted.empty()) return fail("{} cannot be '{}'; give {}", name, value, wanted);
    }
    if (!flags.replay.empty() && !flags.load_state.empty())
        return fail("a recording has its own start; drop --load-state");
    return flags;
}

std::string flags_help(std::string_view program, std::span<const CommandFlag> own) {
    std::string text = format_text("usage: {} [FLAG...]\n\n", program);
    const auto add = [&](std::string_view name, std::string_view value, std::string_view help) {
        text += format_text("  {:<24}{}\n", format_text("{} {} ", name, value), help);
    };
    for (const CommandFlag& flag : own) add(flag.name, value_of(flag), flag.help);
    for (const Standard& flag : standard) {
        if (!std::ranges::contains(own, flag.name, &CommandFlag::name)) add(flag.name, flag.value, flag.help);
    }
    return text + "\nOn exit it prints tick=N hash=H. Logs go to standard error.\n";
}

}  // namespace rondo::detail
