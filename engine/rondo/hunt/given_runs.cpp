#include <algorithm>

#include <rondo/hunt/findings/finding.hpp>
#include <rondo/hunt/given_runs.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail::hunt {
namespace {

Expected<Start> add_save(Bytes file, std::string_view path, Target& target) {
    const auto stored = read_save(file, path).and_then([&](const SaveFile& save) {
        return open_stored(save.game.bytes()).transform_error([&](const Error& cause) {
            return fail("{}: is not the save of a whole game: {}", path, cause.message).error();
        });
    });
    if (!stored) return fail(stored.error());
    target.saves.push_back(std::move(file));
    return Start{.save = static_cast<std::uint32_t>(target.saves.size()), .tick = stored->record.tick};
}

// Saves that a child process hands back, each after its size.
struct SaveList {
    std::size_t size;
    std::array<std::byte, std::size_t{64} << 20> bytes;
};

void save_along(const Recording& recording, const Target& target, Witness& witness, SaveList& saves) {
    constexpr std::uint64_t most_saves = 100;
    const std::uint64_t interval =
        std::max<std::uint64_t>(180, (recording.last_tick() - recording.first_tick()) / most_saves);
    World world(target.game.scenes, target.game.setup);
    Replayer replayer;
    RecordedInput input(recording, replayer);
    if (const std::string why = world.why_unmanaged(); !why.empty()) exit_with({why + "; give a script instead"});
    if (const Expected<> started = replayer.start(recording, world); !started) exit_with(started.error());
    for (Runner runner(world, input); runner.can_tick();) {
        witness.begin(Phase::tick, world.ticks() + 1);
        if (const Expected<> ticked = runner.tick(); !ticked) exit_with(ticked.error());
        if (world.finished() || (world.ticks() % interval != 0 && runner.can_tick())) continue;
        const Expected<Bytes> save = write_save(world);
        if (!save) exit_with(save.error());
        ByteWriter record;
        record.put_text(text_of(*save));
        if (record.size() > saves.bytes.size() - saves.size)
            exit_with(fail("its saves pass {} MiB", saves.bytes.size() >> 20).error());
        std::ranges::copy(record.view(), saves.bytes.data() + saves.size);
        saves.size += record.size();
    }
}

}  // namespace

Expected<Run> read_given_script(const std::string& path, Target& target, std::uint64_t seed) {
    const std::string save = path.substr(0, path.rfind('/') + 1).append(start_file);
    Expected<Start> start = Start{seed};
    if (platform::file_exists(save)) {
        start = platform::read_file(save, max_save_size).and_then([&](Bytes file) {
            return add_save(std::move(file), save, target);
        });
    }
    return start.and_then([&](const Start& from) { return read_run(path, target.actions, from); });
}

Expected<std::vector<Run>> read_given_runs(const std::string& path, Target& target, Trials& trials,
                                           std::uint64_t seed) {
    const Expected<Bytes> file = platform::read_file(path, max_recording_size);
    if (!file) return fail(file.error());
    if (!path.ends_with(".replay") && !text_of(*file).starts_with("RONDO"))
        return read_given_script(path, target, seed).transform([](Run run) { return std::vector{std::move(run)}; });
    const Expected<Recording> recording = read_recording(*file, path);
    if (!recording) return fail(recording.error());

    const platform::SharedArray<SaveList> saves;
    const std::optional<FailingRun> failing = trials.in_child(
        [&](Witness& witness) {
            witness.run.assign({});
            save_along(*recording, target, witness, *saves);
            return std::optional<Symptom>();
        },
        false);
    if (failing && saves->size == 0) return fail("{}: cannot be played: {}", path, failing->fault.headline());
    if (failing)
        log_line("warning: {}: is used only up to tick {}: {}", path, failing->fault.tick, failing->fault.headline());

    std::vector<Run> runs;
    for (ByteReader reader(std::span(saves->bytes).first(saves->size)); reader.remaining() > 0;) {
        const ByteView save = bytes_of(reader.get_text());
        const Expected<Start> start = add_save({save.begin(), save.end()}, path, target);
        if (!start) return fail(start.error());
        runs.push_back({.start = *start, .last_tick = start->tick});
    }
    return runs;
}

}  // namespace rondo::detail::hunt
