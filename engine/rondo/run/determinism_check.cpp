#include <utility>

#include <rondo/replay/replayer.hpp>
#include <rondo/run/desync_watch.hpp>
#include <rondo/run/determinism_check.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t fields_in_a_line = 3;
constexpr std::string_view hidden_state = "look for a static, a global, a clock or an uninitialised value";

std::string in_one_line(const Differences& found) {
    std::string line;
    const std::size_t shown = std::min(found.lines.size(), fields_in_a_line);
    for (std::size_t i = 0; i < shown; ++i) line += format_text("{}{}", i > 0 ? ", " : "", found.lines[i]);
    if (found.count > shown) line += format_text(" and {} more", found.count - shown);
    return line.empty() ? "in no field that is stored" : line;
}

Expected<> compare_twin(const Simulation& game, std::uint64_t hash, const Simulation& twin, std::string_view what,
                        std::string_view remedy) {
    if (twin.hash() == hash) return {};
    const auto found = diff_stored(game.store(), twin.store(), fields_in_a_line);
    return fail("not deterministic at tick {}: the game and {} differ: {}; {}", game.ticks(), what,
                found ? in_one_line(*found) : found.error().message, remedy);
}

}  // namespace

Expected<> DeterminismCheck::before_tick(const Simulation& game) {
    if (!game.why_unmanaged().empty()) {
        copy_.reset();
        return {};
    }
    copy_ = game;
    reloaded_ = game.blank();
    const auto loaded = game.store().and_then([&](const Blob& stored) { return reloaded_->restore(stored.bytes()); });
    if (!loaded)
        return fail("the game cannot be saved and loaded at tick {}: {}", game.ticks(), loaded.error().message);
    return {};
}

Expected<> DeterminismCheck::after_tick(const Simulation& game, const InputFrame& input, std::uint64_t hash) {
    if (auto sound = find_hazard(game); !sound) return sound;
    if (game.hazard() && !std::exchange(hazard_told_, true))
        log_line("warning: by tick {}, the game or a library in it {}", game.ticks(), game.hazard().describe());
    if (const auto path = find_nan(game.state())) {
        return fail("at tick {}, {} is NaN; look for 0 / 0, or the square root of a negative number", game.ticks(),
                    *path);
    }
    if (!copy_) return {};
    copy_->step(input);
    if (auto same = compare_twin(game, hash, *copy_, "a copy of it", hidden_state); !same) return same;
    reloaded_->step(input);
    return compare_twin(game, hash, *reloaded_, "a reloaded save of it",
                        "look for a field that a reflect() leaves out, or a static");
}

Expected<> DeterminismCheck::find_hazard(const Simulation& game) {
    if (!game.hazard() || !game.why_unmanaged().empty()) return {};
    return fail("not deterministic at tick {}: the game {}", game.ticks(), game.hazard().describe());
}

Expected<> DeterminismCheck::run_again(const Recording& recording, const Simulation& game) {
    Simulation again = game.blank();
    Replayer replayer;
    DesyncWatch watch;
    Expected<> played = replayer.start(recording, again);
    while (played && !watch.keyframe_tick && !again.finished() && again.ticks() < recording.last_tick()) {
        played = replayer.next_input(recording, again).and_then([&](const InputFrame& input) {
            again.step(input);
            watch.check(recording, again, again.hash());
            return Replayer::take_jump(recording, again).transform([](bool) {});
        });
    }
    if (!played) return fail("the run cannot be played again: {}", played.error().message);
    if (!watch.first_tick) return {};
    const std::string fields =
        watch.keyframe_tick ? format_text(", by tick {}: {}", *watch.keyframe_tick, in_one_line(watch.fields)) : "";
    return fail("not deterministic at tick {}: the game and a second run of it differ{}; {}", *watch.first_tick, fields,
                hidden_state);
}

}  // namespace rondo::detail
