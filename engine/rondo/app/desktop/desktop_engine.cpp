#include <algorithm>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/replay/format/build_identity.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t largest_program = std::uint64_t{1} << 30;

std::uint64_t this_build() {
    const auto program = platform::read_file(platform::program_path(), largest_program);
    return program ? build_identity(*program) : 0;
}

void note_other_build(const std::string& path, std::uint64_t build) {
    if (build == this_build()) return;
    log_line("note: {}: was recorded by another build{}, so the code may have changed{}", path,
             build != 0 ? format_text(", {:016x}", build) : "",
             build != 0 ? "; if that one was packaged, `rondo replay` plays it there" : "");
}

}  // namespace

Expected<> DesktopEngine::check_flags() const {
    if (const std::string why = world().why_unmanaged(); !why.empty()) {
        if (!flags_.save_state.empty()) return fail("{}: {}; use --record instead", flags_.save_state, why);
        if (!flags_.live_edit.empty()) log_line("note: {}; each new build starts afresh", why);
        if (flags_.check_determinism) log_line("note: {}; it is checked by a second run alone", why);
    }
    // Only a save may be written where one was read.
    for (const std::string* input : {&flags_.script, &flags_.replay, &flags_.load_state}) {
        for (const std::string* output : {&flags_.record, &flags_.save_state, &flags_.dump_state, &flags_.live_edit,
                                          &flags_.screenshot, &flags_.audio_out}) {
            if (input == &flags_.load_state && output == &flags_.save_state) continue;
            if (!output->empty() && platform::same_file(*input, *output))
                return fail("{}: would be read and then written over; write to another file", *output);
        }
    }
    return {};
}

Expected<> DesktopEngine::read_script() {
    if (flags_.script.empty()) return {};
    if (!flags_.replay.empty()) log_line("note: {}: is passed over, since a replay has its own input", flags_.script);
    return platform::read_file(flags_.script, InputScript::max_size)
        .and_then([&](const Bytes& file) { return InputScript::parse(file, flags_.script, world().actions()); })
        .transform([&](InputScript script) {
            script_ = std::move(script);
            if (!flags_.seed) flags_.seed = script_.seed();
        });
}

Expected<Engine::Beginning> DesktopEngine::begin_game(const std::string& pak, const FirstScene& first) {
    if (auto ready = read_script().and_then([&] { return check_flags(); }); !ready) return fail(ready.error());
    if (!flags_.replay.empty()) {
        Expected<Beginning> begun = Engine::begin_game(pak, first);
        // Even if it cannot be played here, since that may be why.
        if (timeline_->replay) note_other_build(flags_.replay, timeline_->replay->recording().header.build);
        return begun;
    }
    if (!pak.empty() && !flags_.headless) reloader_.watch_sources(pak);

    if (!flags_.live_edit.empty() && platform::file_exists(flags_.live_edit)) {
        Expected<Beginning> resumed = begin_from_save(flags_.live_edit);
        if (resumed) log_line("resumed at tick {}", game().ticks());
        if (resumed || game().depth() > 0) return resumed;
        log_line("warning: {}; the game starts afresh", resumed.error().message);
    }
    return flags_.load_state.empty() ? Engine::begin_game(pak, first) : begin_from_save(flags_.load_state);
}

Expected<Engine::Beginning> DesktopEngine::begin_from_save(const std::string& path) {
    auto save =
        platform::read_file(path, max_save_size).and_then([&](const Bytes& file) { return read_save(file, path); });
    if (!save) return fail(save.error());
    const auto losses = seat_->load(*save, path, flags_.headless || !flags_.script.empty());
    if (!losses) return fail(losses.error());
    for (const std::string& line : *losses) log_line("warning: {}: {}", path, line);

    if (store_->folder().path().empty()) store_->preferences = save->preferences;
    stores_shared_ = !store_->stored() || world().state().shared.agrees_with(*store_->stored());
    if (!stores_shared_)
        log_line("note: {}: has another profile than the data folder, so this run leaves the stored one alone", path);
    return Beginning{save->start.value_or(GameStart()), !save->start};
}

Expected<> DesktopEngine::begin_recording(const Beginning& beginning) {
    const DataFolder& folder = store_->folder();
    const bool by_default = timeline_->live() && !flags_.headless && options_.recording.disk_budget > 0 &&
                            !folder.path().empty() && !folder.refusal();
    const bool to_disk = by_default || !flags_.record.empty();
    if (!timeline_->live() && !to_disk && !flags_.check_determinism) return {};

    start_recorder(beginning, to_disk ? this_build() : 0);
    if (!to_disk && !flags_.check_determinism && folder.path().empty()) timeline_->recorder->leave_out_hashes();
    if (!to_disk) return {};
    return files_
        .emplace(RecordingFiles::Place{.file = record_file_,
                                       .folder = folder.path() + "recordings/",
                                       .budget = options_.recording.disk_budget,
                                       .can_split = world().why_unmanaged().empty(),
                                       .program = platform::program_path()},
                 *timeline_->recorder)
        .outcome();
}

Expected<> DesktopEngine::begin_watching(const Beginning& beginning, std::vector<Watcher*>& watchers) {
    script_.resume(game().ticks(), latch(), world().actions());
    if (timeline_->replay) timeline_->replay->note_new_recording(flags_.record);
    auto begun = begin_recording(beginning).and_then([&] { return Engine::begin_watching(beginning, watchers); });
    if (!begun) return begun;

    if (files_) std::ranges::replace(watchers, &*timeline_->recorder, &*files_);
    captures_.start(game());
    watchers.push_back(&captures_);
    if (flags_.check_determinism) watchers.push_back(&determinism_.emplace(timeline_->recorder->recording()));
    if (flags_.check_rollback) watchers.push_back(&rollback_);
    return {};
}

void DesktopEngine::drive(std::uint64_t tick, VirtualInput input) {
    if (!in_match() && script_.reloads_at(tick)) {
        std::ignore = edit();
        if (const Expected<> reloaded = seat_->reload(); !reloaded) exit_with(reloaded.error());
        record_edits();
    }
    script_.play(tick, input);
    scripted_view_ = !in_match() && script_.window();
    if (scripted_view_) latch().set_view(fit_on(*script_.window()).view);
    Engine::drive(tick, input);
}

// The recorder and the files are made anew in their places, so the runners' watchers stand.
void DesktopEngine::restart_recording() {
    const Expected<> ended = files_ ? files_->finish(world()) : Expected<>();
    if (!ended) log_line("warning: {}", ended.error().message);
    if (!flags_.record.empty() && recording().last_tick() > recording().first_tick()) {
        record_file_ = format_text("{}.{}", flags_.record, ++record_files_);
        log_line("note: {}: has the run up to here, and the rest goes in {}", flags_.record, record_file_);
    }
    if (const auto begun = begin_recording({.jump = true}); !begun) log_line("warning: {}", begun.error().message);
}

void DesktopEngine::complete(InputFrame& input, const World& game) {
    if (in_match()) return Engine::complete(input, game);  // every seat must keep the same assets
    input.assets.reloaded = reloader_.take_reload(game.assets());
    // A newer pak is readied with the groups that are loaded now. One more, and the tick would have to read it.
    input.assets.reloaded != 0 || reloader_.busy() ? choose_language(input) : Engine::complete(input, game);
}

Expected<> DesktopEngine::write_save_file(const std::string& path) const {
    const bool unstarted = game().ticks() == 0 && recording().starts_fresh() && recording().segment_at(0) == 0;
    const auto file = seat_->save(unstarted ? std::optional(recording().header.start) : std::nullopt);
    platform::remove_drafts(path);
    return file ? platform::write_file(path, *file, platform::Readers::owner)
                : fail("{}: {}", path, file.error().message);
}

Expected<> DesktopEngine::write_dump(const std::string& path) const {
    const auto dump = world().store().and_then([&](const Blob& stored) {
        return SimulationParts::local(game()).store(world()).and_then(
            [&](const Blob& local) { return game_document(stored.bytes(), local.bytes()); });
    });
    return dump ? platform::write_file(path, bytes_of(print_json(*dump))) : fail("{}: {}", path, dump.error().message);
}

// Each is tried, whatever became of the one before.
Expected<> DesktopEngine::write_outputs(render::Renderer* renderer, DrawList& last_frame) {
    Expected<> outcome = captures_.write(renderer, last_frame);
    const auto note = [&](const Expected<>& step) {
        if (outcome) outcome = step;
    };
    if (!flags_.save_state.empty()) note(write_save_file(flags_.save_state));
    if (!flags_.live_edit.empty() && timeline_->live() && !game().finished() && world().why_unmanaged().empty())
        note(write_save_file(flags_.live_edit));
    if (!flags_.dump_state.empty()) note(write_dump(flags_.dump_state));
    return outcome;
}

}  // namespace rondo::detail
