#include <rondo/replay/recorder.hpp>
#include <rondo/run/determinism_check.hpp>
#include <rondo/run/sim.hpp>
#include <rondo/scene/asset_groups.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_jobs.hpp>

namespace rondo::detail {

// What `run` keeps around a game, in memory.
struct SimBase::Outside {
    Recorder recorder;
    Preferences preferences{};
    MemorySlots slots{};
    Projector projector{};
    Secrets secrets{};
};

SimBase::SimBase(SceneList scenes, SimOptions options, ErasedValue first)
    : Simulation(std::move(scenes), {options.tick_rate, std::move(options.actions), std::move(options.assets)}) {
    const GameStart beginning{.seed = options.seed, .input = {.view = Rect::between({}, options.size)}};
    const bool chosen = first.box != nullptr;
    const auto started = start(beginning, std::move(first));
    RONDO_ASSERT(started, "{}", started.error().message);
    latch_.set_view(beginning.input.view);
    outside_ = std::make_unique<Outside>(Recorder(header_for(*this, beginning), {}, *this, chosen));
}

SimBase::SimBase(const SimBase& other)
    : Simulation(other),
      latch_(other.latch_),
      loading_(other.loading_),
      outside_(std::make_unique<Outside>(*other.outside_)) {}

SimBase& SimBase::operator=(const SimBase& other) {
    if (this == &other) return *this;
    Simulation::operator=(other);
    latch_ = other.latch_;
    loading_ = other.loading_;
    outside_ = std::make_unique<Outside>(*other.outside_);
    return *this;
}

SimBase::SimBase(SimBase&& other) noexcept = default;
SimBase& SimBase::operator=(SimBase&& other) noexcept = default;
SimBase::~SimBase() = default;

void SimBase::tick(int count) {
    auto& [recorder, preferences, slots, projector, handed] = *outside_;
    for (int i = 0; i < count && !finished(); ++i) {
        InputFrame frame = latch_.take();
        if (loading_) frame.assets.loaded = awaited_groups(state());
        recorder.add_input(frame);
        step(frame);
        const auto sound = DeterminismCheck::find_hazard(*this);
        RONDO_ASSERT(sound, "{}", sound.error().message);
        recorder.end_tick(*this, {});

        handed = latch_.secrets();
        latch_.follow_secrets(output().requests);
        for (const Request& request : output().requests) {
            if (!preferences.apply(request)) continue;
            preferences.bind(actions());
            latch_.set_preferences(preferences);
        }
        const auto serve = [&](std::vector<SlotJob> jobs) {
            jobs = slots.carry_out(std::move(jobs));
            if (deliver_slot_jobs(jobs, *this, latch_, projector)) recorder.add_jump(*this);
        };
        serve(slot_jobs_for(output().requests, *this, recorder.recording()));
        serve(slot_jobs_for(projector));
    }
}

const Secrets& SimBase::secrets() const { return outside_->secrets; }

Bytes SimBase::save() const {
    auto file = write_save(*this, latch_, outside_->preferences);
    RONDO_ASSERT(file, "{}", file.error().message);
    return *std::move(file);
}

Expected<std::vector<std::string>> SimBase::load(ByteView file) {
    auto save = read_save(file, "the save");
    if (!save) return fail(save.error());
    auto losses = restore_save(*save, "the save", *this);
    if (!losses) return losses;

    latch_.resume(save->input, true);
    latch_.set_view(state().record.view);
    outside_->preferences = save->preferences;
    outside_->preferences.bind(actions());
    latch_.set_preferences(outside_->preferences);
    outside_->recorder = Recorder(header_for(*this, {}), {}, *this, true);
    outside_->projector.clear();
    return losses;
}

DrawList SimBase::draw(float alpha) const {
    const Rect view = state().record.view;
    DrawList list;
    list.begin({static_cast<int>(std::ceil(view.w)), static_cast<int>(std::ceil(view.h))},
               {.view = view, .origin = -view.min()}, colors::black);
    const Screen screen{outside_->projector, outside_->recorder.recording(), *this};
    draw(list, alpha, &screen);
    return list;
}

}  // namespace rondo::detail
