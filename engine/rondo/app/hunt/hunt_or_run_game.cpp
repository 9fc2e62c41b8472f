#include <algorithm>

#include <rondo/app/engine.hpp>
#include <rondo/app/open_assets.hpp>
#include <rondo/app/run.hpp>
#include <rondo/hunt/hunt.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::detail {
namespace {

// All that could reach outside the game, or add input of its own.
RunOptions without_outside(RunOptions options) {
    options.handlers.clear();
    options.before_tick = nullptr;
    options.on_frame = nullptr;
    return options;
}

Expected<Flags> flags_for_hunt(std::span<const char* const> words, const RunOptions& options) {
    Expected<Flags> flags = parse_flags(words, options.flags);
    for (const std::string_view word : flags ? words : words.first(0)) {
        const std::string_view name = word.substr(0, word.find('='));
        if (name.starts_with("--") && name != "--seed" && name != "--size" &&
            !std::ranges::contains(options.flags, name, &CommandFlag::name))
            return fail("a hunt cannot pass on {}; give only --seed, --size and the game's own flags", name);
    }
    return flags;
}

}  // namespace

int hunt_or_run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes,
                     Companions companions, const FirstScene& first) {
    const std::span words(argv, static_cast<std::size_t>(argc));
    if (words.size() < 3 || words[1] != hunt::options_flag)
        return run_game(argc, argv, options, std::move(scenes), companions, first);

    hunt::HuntOptions asked;
    const Expected<Flags> flags =
        parse_json(bytes_of(words[2]))
            .and_then([&](const Document& json) {
                return from_document(json, type_of<hunt::HuntOptions>(), &asked, UnknownFields::refuse);
            })
            .and_then([&] { return flags_for_hunt(words.subspan(3), options); });
    const std::string pak = platform::program_folder() + "assets.pak";
    const Expected<Catalog> assets = companions.pak || platform::file_exists(pak) ? open_assets(pak) : Catalog();
    if (!flags || !assets) {
        log_line("error: {}", (flags ? assets.error() : flags.error()).message);
        return flags ? 1 : 2;
    }

    hunt::HuntedGame game{.scenes = scenes,
                          .setup = {options.tick_rate, options.actions, *assets},
                          .window = flags->size.value_or(options.size),
                          .seed = flags->seed,
                          .hint = options.hunt_hint,
                          .program = platform::program_path(),
                          .flags = {words.begin() + 3, words.end()}};
    game.fit = [&](const Simulation* running, Vec2 window) {
        const ScaleMode chosen =
            running != nullptr && options.scale_mode_of ? options.scale_mode_of(*running) : nullptr;
        return (chosen != nullptr ? chosen : options.scale_mode)(window, options.size, options.anchor);
    };
    game.choose_first = [&](GameStart& start) {
        if (const Expected<> chosen = choose_first_scene(first, start); !chosen) exit_with(chosen.error());
    };
    game.run = [&](const std::vector<std::string>& more, Callback<std::uint64_t> before_tick) {
        std::vector<const char*> all{game.program.c_str()};
        for (const auto* part : {&std::as_const(game.flags), &more}) {
            for (const std::string& word : *part) all.push_back(word.c_str());
        }
        RunOptions alone = without_outside(options);
        alone.before_tick = [&](const Simulation& running, VirtualInput) { before_tick(running.ticks()); };
        std::ignore = run_game(static_cast<int>(all.size()), all.data(), alone, scenes, companions, first);
    };
    return hunt::hunt(game, std::move(asked));
}

}  // namespace rondo::detail
