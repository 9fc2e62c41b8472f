#include <algorithm>

#include <rondo/seat/seat.hpp>

namespace rondo::detail {
namespace {

using Wait = InputLatch::Wait;

// In the order in which they ran. `both` is used only if there are local ones.
std::span<const Request> requests_of(const LocalScenes& local, const World& world, std::vector<Request>& both) {
    if (local.output().requests.empty()) return world.output().requests;
    both = local.output().requests;
    both.insert(both.end(), world.output().requests.begin(), world.output().requests.end());
    return both;
}

// Whether the top scene has yet to say what it wants of the keys. A program with no secrets need not wait to hear.
Wait wait_for(const GameState& state, bool just_loaded) {
    if (state.record.in_transition()) return Wait::transition;
    if (state.stack.empty() || !program_takes_secrets()) return Wait::none;
    const StackEntry& top = state.stack.back();
    return !just_loaded && (top.record.moving || top.undone) ? Wait::none : Wait::next_update;
}

Wait wait_for(const LocalScenes& local, const World& world, bool just_loaded) {
    const bool world_listens = local.allowance() == Beneath::controlled && !local.output().asks<requests::TextEntry>();
    return std::max(wait_for(local.state(), just_loaded),
                    world_listens ? wait_for(world.state(), just_loaded) : Wait::none);
}

}  // namespace

Expected<InputFrame> Seat::next_input(const World& confirmed) {
    InputFrame input = parts_.input.take();
    parts_.outside.complete(input, confirmed);
    local_.step(confirmed, input);
    return input;
}

void Seat::on_shown(const World& /*world*/) { SimulationParts::note_shown(parts_.game); }

void Seat::start() {
    open_local_scenes(world_, 0);
    parts_.input.set_wait(wait_for(local_, world_, true));
    on_shown(world_);
}

void Seat::open_local_scenes(const World& world, std::uint64_t asked_in) {
    for (const Request& request : world.output().requests) {
        const auto* scene = request.as<OpenLocalScene>();
        if (scene != nullptr && request.tick == asked_in)
            local_.open(world, *scene, request.player, InputLatch(parts_.input).take());
    }
}

bool Seat::carry_out(World& confirmed) {
    open_local_scenes(confirmed, confirmed.ticks());
    std::vector<Request> both;
    return carry_out(requests_of(local_, confirmed, both), confirmed, true);
}

bool Seat::carry_out(std::span<const Request> requests, World& confirmed, bool just_recorded) {
    carry_out(requests);
    std::vector<SlotJob> jobs = slot_jobs_for(requests, confirmed, parts_.outside, just_recorded);
    std::ranges::move(slot_jobs_for(parts_.projector), std::back_inserter(jobs));
    const bool loaded = serve(std::move(jobs), confirmed, false);
    parts_.input.set_wait(wait_for(local_, confirmed, loaded));
    return loaded;
}

void Seat::carry_out(std::span<const Request> requests) {
    bool changed = false;
    for (const Request& request : requests) changed |= parts_.preferences.apply(request);
    if (changed) follow_preferences();
    parts_.outside.carry_out(requests, changed);
    parts_.input.follow_secrets(requests);
}

void Seat::follow_preferences() {
    parts_.preferences.bind(world_.actions());
    parts_.input.set_preferences(parts_.preferences);
}

bool Seat::serve(std::vector<SlotJob> jobs, World& world, bool wait) {
    jobs = parts_.outside.exchange(std::move(jobs), wait);
    const auto loads = [](const SlotJob& job) { return job.verb == SlotJob::Verb::read_game && job.found; };
    if (std::ranges::any_of(jobs, loads)) {
        std::ignore = parts_.game.sounds();  // while the scenes that made them are there
        parts_.outside.before_jump(world);
    }
    const bool loaded = deliver_slot_jobs(jobs, world, parts_.input, parts_.projector);
    if (loaded) local_.forget();

    // The game will soon save over a slot of which it has read only a part, and another build may want the rest.
    std::erase_if(jobs, [](const SlotJob& job) { return !job.misread; });
    for (SlotJob& job : jobs)
        job = {.verb = SlotJob::Verb::set_aside, .slot = job.slot, .bytes = job.bytes, .answered = false};
    return (!jobs.empty() && serve(std::move(jobs), world, wait)) || loaded;
}

void Seat::draw(DrawList& list, float alpha) const {
    const Screen screen{parts_.projector, parts_.outside.recording(), world_};
    local_.draw(world_, list, alpha, &screen);
}

Expected<Bytes> Seat::save(std::optional<GameStart> start) const {
    return local_.store(world_).and_then([&](Blob local) {
        return write_save(world_, {.input = parts_.input,
                                   .preferences = parts_.preferences,
                                   .start = std::move(start),
                                   .local_scenes = std::move(local),
                                   .unsent = local_.unsent()});
    });
}

Expected<Losses> Seat::load(SaveFile& save, std::string_view path, bool still_held) {
    Losses local_losses;
    // A game that has yet to tick starts again, and opens its local scenes itself.
    auto local =
        save.start ? LocalScenes() : LocalScenes::restore(world_, save.local_scenes.bytes(), save.unsent, local_losses);
    if (!local) return fail("{}: cannot be loaded: {}", path, local.error().message);
    auto losses = restore_save(save, path, world_);
    if (!losses) return losses;

    losses->insert(losses->end(), local_losses.begin(), local_losses.end());
    local_ = *std::move(local);
    parts_.projector.clear();
    parts_.input.resume(save.input, still_held);
    if (!save.start) parts_.input.add_reply(restored_reply());
    start();
    return losses;
}

Expected<> Seat::reload() {
    constexpr std::string_view path = "the save";
    return save()
        .and_then([&](const Bytes& file) { return read_save(file, path); })
        .and_then([&](SaveFile file) { return load(file, path, true); })
        .transform([](const Losses&) {});
}

void Seat::close() {
    // What a `destroy` hook saves is the game as it was while it still had its scenes.
    const World before = world_.why_unmanaged().empty() ? world_ : world_.blank();
    InputFrame input = parts_.input.take();
    local_.close(world_, input);
    world_.close(input);
    std::vector<Request> both;
    const std::span<const Request> requests = requests_of(local_, world_, both);
    for (const SlotJob& job : parts_.outside.exchange(slot_jobs_for(requests, before, parts_.outside), true)) {
        if (!job.error.empty()) log_line("warning: {}", job.error);
    }
    carry_out(requests);
}

World Seat::rehearse_close() {
    World ended = world_;
    LocalScenes local = local_;
    InputFrame input = InputLatch(parts_.input).take();
    local.close(ended, input);
    ended.close(input);
    std::vector<Request> both;
    std::vector<SlotJob> jobs = slot_jobs_for(requests_of(local, ended, both), world_, parts_.outside);
    for (SlotJob& job : jobs) {
        job.answered = false;
        std::ignore = job.can_be_done();  // which packs a large one now, since no frame may follow
    }
    std::ignore = serve(std::move(jobs), world_, false);
    return ended;
}

}  // namespace rondo::detail
