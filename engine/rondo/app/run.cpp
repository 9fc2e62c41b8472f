#include <cstdio>

#include <rondo/app/engine.hpp>
#include <rondo/app/live_edit.hpp>
#include <rondo/app/run.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

namespace rondo::detail {
namespace {

Expected<std::unique_ptr<platform::Platform>> open_platform(const RunOptions& options, const Flags& flags) {
    if (!flags.headless) return platform::open_sdl_platform(options.title, options.size, flags.size, options.id);
    return std::make_unique<platform::HeadlessPlatform>(flags.size.value_or(options.size), 1_s / options.tick_rate);
}

Expected<> play(const RunOptions& options, const Flags& flags, SceneList scenes, Companions companions) {
    auto platform = open_platform(options, flags);
    if (!platform) return fail(platform.error());
    // A game that was built without a pak may still have been given one by hand.
    const std::string pak = platform::program_folder() + "assets.pak";
    const bool has_pak = companions.pak || platform::file_exists(pak);
    const LiveEdit live_edit(flags.live_edit, **platform);
    Engine engine(*std::move(platform), options, flags);
    if (auto started = engine.start(std::move(scenes), has_pak ? pak : ""); !started) return started;
    if (companions.inspector != nullptr) companions.inspector(engine);

    Expected<> outcome;
    while (outcome && engine.running() && !live_edit.outdated()) outcome = engine.frame();
    live_edit.note_window();
    fmt::println("tick={} hash={:016x}", engine.game().ticks(), engine.game().hash());
    std::fflush(stdout);
    const Expected<> finished = engine.finish();
    return outcome ? finished : outcome;
}

}  // namespace

int run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes, Companions companions) {
    const std::span words(argv, argc);
    const auto flags = parse_flags(words.subspan(words.empty() ? 0 : 1), options.flags);
    if (!flags) {
        log_line("error: {}", flags.error().message);
        return 2;
    }
    if (flags->help) {
        const std::string_view path = words[0];
        fmt::print("{}", flags_help(path.substr(path.find_last_of("/\\") + 1), options.flags));
        return 0;
    }

    const Expected<> outcome = play(options, *flags, std::move(scenes), companions);
    if (!outcome) log_line("error: {}", outcome.error().message);
    return outcome ? 0 : 1;
}

}  // namespace rondo::detail
