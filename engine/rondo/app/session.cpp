#include <thread>

#include <rondo/app/session.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/target.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t nan_interval = 600;  // ticks

}  // namespace

bool Session::running() const {
    if (game_.finished() || (flags_.ticks && game_.ticks() >= *flags_.ticks)) return false;
    return live() || game_.ticks() < replayed_->last_tick();
}

Expected<> Session::of_replay(const Expected<>& step) const {
    if (step || live()) return step;
    return fail("{}: cannot be played: {}", flags_.replay, step.error().message);
}

// One finding is enough, so the check ends at the first.
Expected<> Session::of_check(Expected<> step) {
    if (!step) check_.reset();
    return step;
}

Expected<> Session::tick(const InputFrame& live_input) {
    record_jump();
    const auto input = live() ? live_input : replayer_.next_input(*replayed_, game_);
    if (!input) return of_replay(fail(input.error()));
    if (!live() && input->assets.reloaded != 0) {
        log_line("note: {}: its assets were reloaded at tick {}; this replay has one set throughout", flags_.replay,
                 game_.ticks() + 1);
    }
    if (recorder_) recorder_->add_input(*input);
    if (files_) files_->catch_up(recorder_->recording());
    if (auto ready = check_ ? of_check(check_->before_tick(game_)) : Expected<>(); !ready) return ready;

    game_.step(*input);

    // A run that nobody can replay has no use for hashes. A page's can always be downloaded.
    const bool hashed = files_ || check_ || !live() || !store_.folder().path().empty() || platform::in_browser;
    const std::optional hash = hashed ? std::optional(game_.hash()) : std::nullopt;
    if (recorder_) recorder_->end_tick(game_, hash);
    if (files_) files_->catch_up(recorder_->recording());
    if (!live()) watch_replay(*hash);
    if (check_) return of_check(check_->after_tick(game_, *input, *hash));
    if (game_.ticks() % nan_interval == 0) warn_of_nan();
    return {};
}

void Session::watch_replay(std::uint64_t hash) {
    const bool had_parted = watch_.first_tick.has_value();
    const bool had_fields = watch_.keyframe_tick.has_value();
    watch_.check(*replayed_, game_, hash);
    if (watch_.first_tick && !had_parted)
        log_line("{}: diverges at tick {}, and plays on", flags_.replay, *watch_.first_tick);
    if (!watch_.keyframe_tick || had_fields) return;

    const auto& [lines, count] = watch_.fields;
    log_line("{}: at the next keyframe, tick {}, {} {} (recorded != now)", flags_.replay, *watch_.keyframe_tick, count,
             count == 1 ? "field differs" : "fields differ");
    for (const std::string& line : lines) log_line("  {}", line);
    if (count > lines.size()) log_line("  and {} more", count - lines.size());
}

Expected<> Session::end_tick() {
    if (live()) store_.add_slot_jobs(slot_jobs_for(game_.output().requests, game_, recording()));
    store_.add_slot_jobs(slot_jobs_for(projector_));
    note_shared();
    edited_ |= deliver(store_.take_slot_jobs(flags_.headless));
    if (live()) return {};
    return of_replay(Replayer::take_jump(*replayed_, game_).transform([&](bool jumped) { edited_ = jumped; }));
}

// The game will soon save over a slot of which it has read only a part, and another build may want the rest.
bool Session::deliver(std::vector<SlotJob> jobs) {
    const bool replaced = deliver_slot_jobs(jobs, game_, input_, projector_);
    for (const SlotJob& job : jobs) {
        if (job.misread)
            store_.add_slot_jobs(
                {{.verb = SlotJob::Verb::set_aside, .slot = job.slot, .bytes = job.bytes, .answered = false}});
    }
    return replaced;
}

void Session::draw(DrawList& list, float alpha) {
    const Screen screen{projector_, recording(), game_};
    game_.draw(list, alpha, &screen);
}

bool Session::fetch_footage() {
    if (!flags_.headless) return false;
    store_.add_slot_jobs(slot_jobs_for(projector_));
    std::vector<SlotJob> jobs = store_.take_slot_jobs(true);
    deliver_slot_jobs(jobs, game_, input_, projector_);
    return !jobs.empty();
}

void Session::note_shared() {
    if (stores_shared_) store_.note((present_ ? *present_ : game_).state().shared);
}

Expected<> Session::seek(std::uint64_t tick) {
    if (const std::string why = game_.why_unmanaged(); !why.empty()) return fail("{}", why);
    if (!live() && recorder_) return fail("a replay that is being recorded or checked cannot seek");
    if (live() && !present_) {
        record_jump();
        present_ = game_;
        replayer_ = {};
    }
    if (!present_ || tick < present_->ticks()) return of_replay(replayer_.seek(recording(), game_, tick));
    return_to_present();
    return {};
}

void Session::return_to_present() {
    if (present_) game_ = *std::exchange(present_, {});
}

GameState& Session::edit() {
    RONDO_ASSERT(live(), "a replay cannot be edited; check live() first");
    leave_past();
    edited_ = true;
    return game_.mutable_state();
}

void Session::leave_past() {
    if (!present_) return;
    game_.mutable_state().shared.keep_stored_from(present_->state().shared);
    present_.reset();
    projector_.clear();
    edited_ = true;
}

// As late as can be, so that dragging a value in the inspector makes one keyframe.
void Session::record_jump() {
    leave_past();
    if (!std::exchange(edited_, false) || !recorder_) return;
    const bool went_back = game_.ticks() < recorder_->recording().last_tick();
    if (files_ && went_back) files_->end(recorder_->recording());
    recorder_->add_jump(game_);
    if (files_ && went_back) files_->begin(recorder_->recording());
}

void Session::warn_of_nan() {
    if (nan_told_) return;
    const auto path = find_nan(game_.state());
    if (path)
        log_line("warning: at tick {}, {} is NaN; --check-determinism finds where that began", game_.ticks(), *path);
    nan_told_ = path.has_value();
}

Expected<> Session::write_save_file(const std::string& path) {
    const bool unstarted = game_.ticks() == 0 && recording().starts_fresh() && recording().segment_at(0) == 0;
    const auto file = write_save(game_, input_, store_.preferences,
                                 unstarted ? std::optional(recording().header.start) : std::nullopt);
    platform::remove_drafts(path);
    return file ? platform::write_file(path, *file, platform::Readers::owner)
                : fail("{}: {}", path, file.error().message);
}

Expected<> Session::write_states() {
    Expected<> saved;
    if (!flags_.save_state.empty()) saved = write_save_file(flags_.save_state);
    if (!flags_.live_edit.empty() && live() && !game_.finished() && game_.why_unmanaged().empty()) {
        if (const auto written = write_save_file(flags_.live_edit); saved) saved = written;
    }
    if (const std::string& path = flags_.dump_state; !path.empty()) {
        const auto dump = game_.store().and_then([](const Blob& stored) { return game_document(stored.bytes()); });
        const auto written =
            dump ? platform::write_file(path, bytes_of(print_json(*dump))) : fail("{}: {}", path, dump.error().message);
        if (saved) saved = written;
    }
    return saved;
}

Expected<> Session::finish() {
    return_to_present();
    record_jump();
    if (!flags_.check_determinism) warn_of_nan();
    if (recorder_) recorder_->finish(game_);
    if (files_) files_->end(recorder_->recording());
    if (auto saved = platform::in_browser ? Expected<>() : write_states(); !saved) return saved;
    if (files_ && !files_->outcome()) return files_->outcome();

    if (watch_.first_tick && files_)
        return fail("{}: diverged at tick {}; {} has its input with today's hashes", flags_.replay, *watch_.first_tick,
                    flags_.record);
    if (watch_.first_tick) {
        return fail("{}: diverged at tick {}; undo the change, or record it anew", flags_.replay, *watch_.first_tick);
    }
    if (platform::in_browser || !check_) return {};
    std::this_thread::sleep_for(std::chrono::seconds(1));  // so that even a clock of whole seconds reads differently
    return DeterminismCheck::run_again(recorder_->recording(), game_);
}

void Session::close() {
    // What a `destroy` hook saves is the game as it was while it still had its scenes.
    const bool copyable = game_.why_unmanaged().empty();
    const Simulation before = copyable ? game_ : game_.blank();
    game_.close(input_.take());
    note_shared();
    if (live()) store_.add_slot_jobs(slot_jobs_for(game_.output().requests, before, recording()));
    for (const SlotJob& job : store_.take_slot_jobs(true)) {
        if (!job.error.empty()) log_line("warning: {}", job.error);
    }
}

void Session::suspend() {
    note_shared();
    edited_ |= deliver(store_.take_slot_jobs(true));  // so that the last ones can begin at once
    if (!live() || game_.depth() == 0 || !game_.why_unmanaged().empty()) return;
    Simulation ended = game_;
    ended.close(InputLatch(input_).take());
    if (stores_shared_) store_.note(ended.state().shared);
    std::vector<SlotJob> jobs = slot_jobs_for(ended.output().requests, game_, recording());
    for (SlotJob& job : jobs) job.answered = false;
    store_.add_slot_jobs(std::move(jobs));
    std::ignore = deliver(store_.take_slot_jobs(false));
}

}  // namespace rondo::detail
