#include <algorithm>
#include <cstdio>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/app/desktop/failure_report.hpp>
#include <rondo/app/desktop/live_edit.hpp>
#include <rondo/app/run.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/platform/process/terminal.hpp>
#include <rondo/platform/sdl/message_box.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/platform/sdl/user_folder.hpp>

namespace rondo::detail {
namespace {

Expected<std::unique_ptr<platform::Platform>> open_platform(const RunOptions& options, const Flags& flags) {
    if (!flags.headless) return platform::open_sdl_platform(options.title, options.size, flags.size, options.id);
    return std::make_unique<platform::HeadlessPlatform>(flags.size.value_or(options.size), 1_s / options.tick_rate);
}

Expected<> play(const RunOptions& options, const Flags& flags, SceneList scenes, Companions companions,
                const FirstScene& first, FailureReport& report) {
    const bool keeps_log = flags.replay.empty();
    if (keeps_log && !flags.data_dir.empty()) report.keep_log_in(flags.data_dir + '/');
    if (keeps_log && flags.data_dir.empty() && !flags.headless)
        report.keep_log_in(platform::data_folder_of(options.id));
    auto platform = open_platform(options, flags);
    if (!platform) return fail(platform.error());
    // A game that was built without a pak may still have been given one by hand.
    const std::string pak = platform::program_folder() + "assets.pak";
    const bool has_pak = companions.pak || platform::file_exists(pak);
    const LiveEdit live_edit(flags.live_edit, **platform);
    platform::Platform& outside = **platform;
    DesktopEngine engine(*std::move(platform), options, flags);
    if (auto started = engine.start(std::move(scenes), has_pak ? pak : "", first); !started) return started;
    start_online_play(engine, companions);
    if (companions.inspector != nullptr) companions.inspector(engine);

    Expected<> outcome;
    outside.run([&] {
        if (!engine.running() || live_edit.outdated()) return false;
        outcome = engine.frame();
        return outcome.has_value();
    });
    live_edit.note_window();
    engine.stop_match();
    // Not fmt::println, which throws if the terminal has gone, before the player's data is stored.
    std::puts(format_text("tick={} hash={:016x}", engine.game().ticks(), engine.game().hash()).c_str());
    std::fflush(stdout);
    const Expected<> finished = engine.finish();
    return outcome ? finished : outcome;
}

}  // namespace

int run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes, Companions companions,
             const FirstScene& first) {
    const std::vector<std::string> arguments = platform::utf8_arguments(std::span(argv, argc));
    std::vector<const char*> pointers(arguments.size());
    std::ranges::transform(arguments, pointers.begin(), [](const std::string& word) { return word.c_str(); });
    const std::span<const char* const> words = pointers;
    const auto flags = parse_flags(words.subspan(words.empty() ? 0 : 1), options.flags);
    if (!flags) {
        log_line("error: {}", flags.error().message);
        if (platform::log_output() == platform::LogOutput::nowhere && !std::ranges::contains(arguments, "--headless"))
            platform::show_error_box(options.title, flags.error().message);
        return 2;
    }
    const std::string_view path = words.empty() ? "" : words[0];
    const std::string_view program = path.substr(path.find_last_of("/\\") + 1);
    if (flags->help) {
        fmt::print("{}", flags_help(program, options.flags));
        return 0;
    }

    // A program that rondo_add_game did not build has only its own name to tell it from others.
    if (companions.project_id.empty()) companions.project_id = program;
    using Box = FailureReport::Box;
    const Box box = companions.shipped ? Box::without_terminal : Box::if_log_is_lost;
    FailureReport report(options.title, flags->headless ? Box::never : box);
    const Expected<> outcome =
        play(identified(options, companions), *flags, std::move(scenes), companions, first, report);
    if (outcome) return 0;
    log_line("error: {}", outcome.error().message);
    report.tell();
    return 1;
}

}  // namespace rondo::detail
