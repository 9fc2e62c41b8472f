#include <cstdio>

#include <rondo/app/engine.hpp>
#include <rondo/app/run.hpp>
#include <rondo/base/checksum.hpp>
#include <rondo/base/failure.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/web/page.hpp>
#include <rondo/platform/web/web_platform.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/text/string_tables.hpp>

// A page cannot be kept waiting in a loop, so `run` hands it the game, and web/page/game.js calls back for each frame.
namespace rondo::detail {

struct PageGroups final : GroupSource {
    bool fetch(std::size_t group) override { return page_fetch_group(group); }
    float progress(std::size_t group) override { return page_group_progress(group); }
    bool read(std::size_t group, std::uint32_t offset, std::span<std::byte> out) override {
        return page_read_group(group, offset, out.data(), out.size());
    }
};

// Its recordings name their build, as `build_identity` would.
class PageEngine final : public Engine {
public:
    using Engine::Engine;

private:
    Expected<> begin_watching(const Beginning& beginning, std::vector<Watcher*>& watchers) override {
        const Expected<Bytes> program = platform::read_file("game.wasm", UINT32_MAX);
        if (program && timeline_->live()) start_recorder(beginning, checksum(*program));
        return Engine::begin_watching(beginning, watchers);
    }
};

struct PageGame {
    RunOptions options;
    Flags flags;
    SceneList scenes;
    Companions companions;
    FirstScene first;
    PageGroups groups{};
    std::optional<PageEngine> engine{};
    std::string language{};  ///< That the page was last told.
    bool recorded = false;   ///< Whether a live game has begun, and has not ended.
};

namespace {

// What the page is told after each call.
enum class PageStatus { running, ended, failed, waiting, in_match };

PageStatus status_of(const Expected<>& outcome, PageStatus if_good) {
    if (!outcome) log_line("error: {}", outcome.error().message);
    return outcome ? if_good : PageStatus::failed;
}

// A word of the language that stands in for the others is left out, since the page may have a better one.
void tell_language(PageGame& game) {
    const Catalog assets = game.engine->own_assets();
    if (game.language == assets.language()) return;
    game.language = assets.language();
    page_set_language(game.language.c_str());
    for (int index = 0;; ++index) {
        const int size = page_word_key(index);
        if (size == 0) return;
        const auto message = strings_of(assets).find(game.language, hash_name(platform::take_reply(size)));
        if (message && game.language.starts_with(message->language))
            page_set_word(index, message->text.data(), message->text.size());
    }
}

// Like a desktop's file after a crash, it ends with the tick that failed. web/page/game.js knows its name.
void keep_failed_run(PageGame& game) {
    if (!game.recorded) return;
    const Recording& run = game.engine->recording();
    const Bytes file = RecordingWriter(run.dropped).catch_up(run, false).bytes;
    page_write("crash.replay", file.data(), file.size());
}

PageStatus end_game(PageGame& game, const Expected<>& outcome) {
    game.engine->stop_match();
    const Simulation& last = game.engine->game();
    std::puts(format_text("tick={} hash={:016x}", last.ticks(), last.hash()).c_str());
    const bool crashed = !outcome && !game.engine->in_match();  // no recording shows why a link has failed
    const Expected<> finished = game.engine->finish();
    if (crashed) keep_failed_run(game);
    game.recorded = false;
    game.engine.reset();
    return status_of(outcome ? finished : outcome, PageStatus::ended);
}

}  // namespace

int run_game(int argc, const char* const* argv, const RunOptions& options, SceneList scenes, Companions companions,
             const FirstScene& first) {
    auto flags = parse_flags(std::span(argv, argc).subspan(argc > 0 ? 1 : 0), options.flags);
    if (!flags) {
        log_line("error: {}", flags.error().message);
        return 2;
    }
    if (options.relays.empty() && !(flags->join + flags->spectate).empty()) {
        log_line("error: this game lists no relay, so it cannot play online here");
        return 2;
    }
    PageGame game{identified(options, companions), *std::move(flags), std::move(scenes), companions, first};
    std::string ids = game.options.id;
    for (const std::string& former : game.options.former_ids) ids.append("\n").append(former);
    page_run(&game, options.title.c_str(), ids.c_str());
    return 0;
}

extern "C" {

// The page calls it once it has read the files that the browser keeps for this game, and again if that waits.
int game_start(PageGame* game) {
    if (!game->engine) game->engine.emplace(platform::open_web_platform(), game->options, game->flags);
    const Expected<> started =
        game->engine->start(game->scenes, game->companions.pak ? "assets.pak" : "", game->first, &game->groups);
    if (game->engine->waits()) return std::to_underlying(PageStatus::waiting);
    started ? tell_language(*game) : game->engine.reset();
    if (started && !game->options.relays.empty()) game->options.relays[0].start(*game->engine, game->companions);
    game->recorded = started && game->flags.replay.empty();
    return std::to_underlying(status_of(started, PageStatus::running));
}

int game_frame(PageGame* game) {
    const Expected<> outcome = game->engine->frame();
    tell_language(*game);
    if (!outcome || !game->engine->running()) return std::to_underlying(end_game(*game, outcome));
    if (game->engine->in_match()) return std::to_underlying(PageStatus::in_match);
    return std::to_underlying(game->engine->waits() ? PageStatus::waiting : PageStatus::running);
}

int game_stop(PageGame* game) { return std::to_underlying(end_game(*game, {})); }

// A trap reaches no handler in here, so the page calls this once it has caught one.
void game_rescue(PageGame* game) {
    run_failure_hooks();
    keep_failed_run(*game);
}

// A hidden page may be closed without another word.
void game_suspend(PageGame* game) { game->engine->suspend(); }

void game_switch(PageGame* game, bool no_blend, bool lag_spike) {
    game->engine->switches().no_blend = no_blend;
    game->engine->switches().lag_spike = lag_spike;
}

void game_download(PageGame* game) {
    const Recording& run = game->engine->recording();
    const Bytes file =
        write_recording(run.part(run.first_tick(), run.last_tick(), SimulationParts::world(game->engine->game())));
    page_download(file.data(), file.size());
}
}

}  // namespace rondo::detail
