#include <rondo/app/session.hpp>
#include <rondo/base/checksum.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/platform/target.hpp>
#include <rondo/store/save_format.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t largest_program = std::uint64_t{1} << 30;

std::uint64_t build_identity() {
    const auto program = platform::read_file(platform::program_path(), largest_program);
    return program ? checksum(*program) : 0;
}

// Only a save may be written where one was read.
Expected<> check_outputs(const Flags& flags) {
    for (const std::string* input : {&flags.script, &flags.replay, &flags.load_state}) {
        for (const std::string* output : {&flags.record, &flags.save_state, &flags.dump_state, &flags.live_edit,
                                          &flags.screenshot, &flags.audio_out}) {
            if (input == &flags.load_state && output == &flags.save_state) continue;
            if (!output->empty() && platform::same_file(*input, *output))
                return fail("{}: would be read and then written over; write to another file", *output);
        }
    }
    return {};
}

}  // namespace

Session::Session(Simulation game, const Surroundings& surroundings)
    : flags_(surroundings.flags),
      options_(surroundings.options),
      store_(surroundings.store),
      input_(surroundings.input),
      game_(std::move(game)) {}

Expected<> Session::start(std::uint64_t seed, const InputFrame& input) {
    if (const std::string why = game_.why_unmanaged(); !why.empty()) {
        if (!flags_.save_state.empty()) return fail("{}: {}; use --record instead", flags_.save_state, why);
        if (!flags_.live_edit.empty()) log_line("note: {}; each new build starts afresh", why);
        if (flags_.check_determinism) log_line("note: {}; it is checked by a second run alone", why);
    }
    if (auto apart = check_outputs(flags_); !apart) return apart;
    if (flags_.check_determinism) check_.emplace();
    if (!flags_.replay.empty()) return start_replay();
    if (!platform::in_browser && !flags_.live_edit.empty() && platform::file_exists(flags_.live_edit)) {
        const Expected<> resumed = start_from_save(flags_.live_edit);
        if (resumed) log_line("resumed at tick {}", game_.ticks());
        if (resumed || game_.depth() > 0) return resumed;
        log_line("warning: {}; the game starts afresh", resumed.error().message);
    }
    if (!platform::in_browser && !flags_.load_state.empty()) return start_from_save(flags_.load_state);

    return SharedState(store_.stored()).store().and_then([&](StoredShared shared) {
        const GameStart beginning{seed, input, std::move(shared)};
        return game_.start(beginning).and_then([&] { return start_recording(beginning, false); });
    });
}

Expected<> Session::start_replay() {
    const std::string& path = flags_.replay;

    auto recording = platform::read_file(path, max_recording_size).and_then([&](const Bytes& file) {
        return read_recording(file, path);
    });
    if (!recording) return fail(recording.error());
    replayed_ = *std::move(recording);
    stores_shared_ = false;

    const RecordingHeader& header = replayed_->header;
    if (auto started = of_replay(replayer_.start(*replayed_, game_)); !started) return started;
    if (!replayed_->whole) {
        log_line("warning: {}: is cut short, or its game did not end; it plays as far as tick {}", path,
                 replayed_->last_tick());
    }
    if (header.title != options_.title)
        log_line("warning: {}: is a recording of {}, and this is {}", path, header.title, options_.title);
    if (header.build != build_identity())
        log_line("note: {}: was recorded by another build, so the code may have changed", path);
    if (header.assets != header_for(game_, {}).assets) log_line("note: {}: was recorded with other assets", path);
    if (flags_.record.empty() && !check_) return {};
    return start_recording(header.start, !replayed_->starts_fresh() || replayed_->segment_at(0) > 0);
}

Expected<> Session::start_from_save(const std::string& path) {
    auto save =
        platform::read_file(path, max_save_size).and_then([&](const Bytes& file) { return read_save(file, path); });
    if (!save) return fail(save.error());
    const auto losses = restore_save(*save, path, game_);
    if (!losses) return fail(losses.error());
    for (const std::string& line : *losses) log_line("warning: {}: {}", path, line);

    input_.resume(save->input, flags_.headless || !flags_.script.empty());
    if (store_.folder().path().empty()) store_.preferences = save->preferences;
    stores_shared_ = !store_.stored() || game_.state().shared.agrees_with(*store_.stored());
    if (!stores_shared_)
        log_line("note: {}: has another profile than the data folder, so this run leaves the stored one alone", path);
    return start_recording(save->start.value_or(GameStart()), !save->start);
}

Expected<> Session::start_recording(const GameStart& start, bool jump) {
    RecordingOptions settings = options_.recording;
    settings.keyframe_ticks = flags_.keyframes.value_or(settings.keyframe_ticks);
    const bool by_default = live() && !flags_.headless && settings.disk_budget > 0 && !store_.folder().path().empty() &&
                            !store_.folder().refusal();
    const bool to_disk = !platform::in_browser && (by_default || !flags_.record.empty());

    RecordingHeader header = header_for(game_, start);
    header.title = options_.title;
    if (to_disk) header.build = build_identity();
    recorder_.emplace(std::move(header), settings, game_, jump);
    if (!to_disk) return {};

    files_.emplace(RecordingFiles::Place{.file = flags_.record,
                                         .folder = store_.folder().path() + "recordings/",
                                         .budget = settings.disk_budget,
                                         .can_split = game_.why_unmanaged().empty(),
                                         .program = platform::program_path()});
    files_->begin(recorder_->recording());
    return files_->outcome();
}

}  // namespace rondo::detail
