#include "determinism/trial.hpp"

#include <algorithm>
#include <array>

#include <rondo/platform/files.hpp>
#include <rondo/replay/desync_watch.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/store/save_format.hpp>

#include "support/world.hpp"

namespace test {

using namespace rondo;
using namespace rondo::detail;

namespace {

constexpr std::uint64_t ticks_after_a_load = 600;

// Several, since any one may fall on a title screen.
std::array<std::uint64_t, 4> save_ticks(const Recording& recording) {
    const std::uint64_t fifth = recording.last_tick() / 5;
    return {fifth, 2 * fifth + 1, 3 * fifth + 2, 4 * fifth + 3};
}

// Stops at `last`, or if the game has diverged by then, at the keyframe that names the fields.
Expected<> play_to(std::uint64_t last, const Recording& recording, Replayer& replayer, World& game) {
    RecordedInput input(recording, replayer);
    DesyncWatch watch(recording);
    Runner runner(game, input, {&watch});
    while (game.ticks() < (watch.first_tick ? recording.last_tick() : last) && !watch.keyframe_tick) {
        if (auto ticked = runner.tick(); !ticked) return ticked;
        if (!recording.hash_after(game.ticks())) return fail("the recording has no hash of tick {}", game.ticks());
    }
    if (!watch.first_tick) return {};

    std::string report = format_text("diverges at tick {}", *watch.first_tick);
    if (watch.keyframe_tick) {
        report += format_text("; fields that differ at tick {} (recorded != here): {}", *watch.keyframe_tick,
                              watch.fields.count);
    }
    for (const std::string& line : watch.fields.lines) report += "\n  " + line;
    return fail("{}", report);
}

}  // namespace

Expected<> Trial::record(std::uint64_t ticks, std::uint64_t keyframe_ticks) const {
    World game = kind_.blank();
    const GameStart start{.seed = 1};
    if (auto started = game.start(start); !started) return started;

    Recorder recorder(header_for(game, start), {.keyframe_ticks = keyframe_ticks}, game, false);
    GivenInput idle;
    Runner runner(game, idle, {&recorder});
    if (auto ran = runner.run_to(ticks).and_then([&] { return runner.finish(); }); !ran) return ran;
    return platform::write_file(stem_ + ".replay", write_recording(recorder.recording()));
}

Expected<> Trial::play(std::string_view target) const {
    const auto run = recording();
    if (!run) return fail(run.error());
    World game = kind_.blank();
    Replayer replayer;
    if (auto started = replayer.start(*run, game); !started) return started;

    for (const std::uint64_t tick : save_ticks(*run)) {
        auto saved =
            play_to(tick, *run, replayer, game)
                .and_then([&] { return write_save(game); })
                .and_then([&](const Bytes& file) { return platform::write_file(save_path(target, tick), file); });
        if (!saved) return saved;
    }
    return play_to(run->last_tick(), *run, replayer, game);
}

Expected<> Trial::resume(std::string_view target) const {
    const auto run = recording();
    if (!run) return fail(run.error());

    for (const std::uint64_t tick : save_ticks(*run)) {
        const std::string path = save_path(target, tick);
        World game = kind_.blank();
        const auto losses = platform::read_file(path, max_save_size)
                                .and_then([&](const Bytes& file) { return read_save(file, path); })
                                .and_then([&](SaveFile save) { return restore_save(save, path, game); });
        if (!losses) return fail(losses.error());
        if (!losses->empty()) return fail("{}: does not load whole: {}", path, losses->front());
        if (game.ticks() != tick) return fail("{}: loads as tick {}", path, game.ticks());

        Replayer replayer;
        const auto played = play_to(std::min(tick + ticks_after_a_load, run->last_tick()), *run, replayer, game);
        if (!played) return fail("{}: {}", path, played.error().message);
    }
    return {};
}

Expected<Recording> Trial::recording() const {
    const std::string path = stem_ + ".replay";
    auto read = platform::read_file(path, max_recording_size).and_then([&](const Bytes& file) {
        return read_recording(file, path);
    });
    if (read && !(read->whole && read->starts_fresh())) return fail("{}: is not a whole run; record it again", path);
    return read;
}

std::string Trial::save_path(std::string_view target, std::uint64_t tick) const {
    return format_text("{}.{}.{}.save", stem_, target, tick);
}

}  // namespace test
