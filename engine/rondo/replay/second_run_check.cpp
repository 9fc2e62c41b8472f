#include <rondo/replay/desync_watch.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/replay/second_run_check.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/run/world_difference.hpp>

namespace rondo::detail {

Expected<> SecondRunCheck::finish(const World& world) {
    World again = world.blank();
    Replayer replayer;
    RecordedInput input(recording_, replayer);
    DesyncWatch watch(recording_);
    Runner runner(again, input, {&watch});
    Expected<> played = replayer.start(recording_, again);
    while (played && !watch.keyframe_tick && runner.can_tick()) played = runner.tick();
    if (!played) return fail("the run cannot be played again: {}", played.error().message);
    if (!watch.first_tick) return {};
    const std::string fields =
        watch.keyframe_tick ? format_text(", by tick {}: {}", *watch.keyframe_tick, in_one_line(watch.fields)) : "";
    return fail("not deterministic at tick {}: the game and a second run of it differ{}; {}", *watch.first_tick, fields,
                hidden_state_remedy);
}

}  // namespace rondo::detail
