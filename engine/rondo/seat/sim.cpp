#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replay.hpp>
#include <rondo/run/hazard_watch.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/scene/asset_groups.hpp>
#include <rondo/scene/roster_replies.hpp>
#include <rondo/seat/seat.hpp>
#include <rondo/seat/sim.hpp>

namespace rondo::detail {
namespace {

std::string pressable_in(const DrawList& shown) {
    std::string all;
    for (const DrawnWidget& widget : shown.widgets()) {
        if (widget.enabled && !widget.labels.empty())
            all += format_text("{}'{}'", all.empty() ? "" : ", ", widget.labels[0]);
    }
    return all.empty() ? "none. A screen is there once it has been listed, in `load` or `update`, and is drawn" : all;
}

}  // namespace

// In the place of the machine.
struct SimBase::Memory final : Outside {
    Memory(const World& world, GameStart start, bool jump)
        : recorder(header_for(world, std::move(start)), {}, world, jump) {
        recorder.leave_out_hashes();
    }

    // A `Sim` is moved and copied, so its seat is put together anew for each call.
    Seat seat_of(const SimBase& sim) {
        auto& game = const_cast<SimBase&>(sim);  // a const one calls only what is const
        latch = &game.latch_;
        return Seat({game, game.latch_, preferences, projector, *this});
    }

    void complete(InputFrame& input, const World& world) override {
        if (loading) input.assets.loaded = awaited_groups(world.state());
        if (!roster) return;
        input.roster = *roster;
        add_roster_replies(input, world.state().seat.roster);
    }
    void carry_out(std::span<const Request> /*requests*/, bool /*preferences_changed*/) override {
        for (const int player : every_player) secrets[player] = latch->secrets(player);
    }
    std::vector<SlotJob> exchange(std::vector<SlotJob> jobs, bool /*wait*/) override {
        return slots.carry_out(std::move(jobs));
    }
    [[nodiscard]] const Recording& recording() const override { return recorder.recording(); }

    Recorder recorder;
    Preferences preferences;
    MemorySlots slots;
    Projector projector;
    std::array<Secrets, max_players> secrets;
    const InputLatch* latch = nullptr;
    bool loading = true;
    std::optional<MatchRoster> roster;
};

SimBase::SimBase(SceneList scenes, SimOptions options, ErasedValue first)
    : Simulation(World(std::move(scenes), {options.tick_rate, std::move(options.actions), std::move(options.assets)})) {
    World& world = SimulationParts::world(*this);
    GameStart start{.seed = options.seed};
    start.input.view = Rect::between({}, options.size);
    const bool chosen = first.box != nullptr;
    const auto started = world.start(start, std::move(first));
    RONDO_ASSERT(started, "{}", started.error().message);
    latch_.set_view(start.input.view);
    memory_ = std::make_unique<Memory>(world, std::move(start), chosen);
    memory_->seat_of(*this).start();
}

SimBase::SimBase(const SimBase& other)
    : Simulation(other), latch_(other.latch_), memory_(std::make_unique<Memory>(*other.memory_)) {}

SimBase& SimBase::operator=(const SimBase& other) {
    if (this == &other) return *this;
    Simulation::operator=(other);
    latch_ = other.latch_;
    memory_ = std::make_unique<Memory>(*other.memory_);
    return *this;
}

SimBase::SimBase(SimBase&& other) noexcept = default;
SimBase& SimBase::operator=(SimBase&& other) noexcept = default;
SimBase::~SimBase() = default;

void SimBase::stall_loading(bool on) { memory_->loading = !on; }

void SimBase::set_roster(const MatchRoster& roster) {
    RONDO_ASSERT(roster.online() || roster == MatchRoster(), "the host, player {}, is not in the roster",
                 int{roster.host});
    memory_->roster = roster;
}

void SimBase::tick(int count) {
    Seat seat = memory_->seat_of(*this);
    HazardWatch hazards(false);
    const auto ran = Runner(SimulationParts::world(*this), seat, {&hazards, &memory_->recorder, &seat}, &seat)
                         .run_to(ticks() + std::max(count, 0));
    RONDO_ASSERT(ran, "{}", ran.error().message);
}

void SimBase::press(std::string_view label, int player) {
    VirtualInput hands = input().player(player);
    constexpr int most_turns = 100;  // each brings one more of the areas around it into sight
    for (int turn = 0; turn < most_turns; ++turn) {
        const DrawList shown = draw();
        const std::optional<DrawnWidget> widget = shown.widget(label);
        RONDO_ASSERT(widget && widget->enabled, "no widget that can be pressed says '{}'; there are: {}", label,
                     pressable_in(shown));
        if (!widget->hidden) {
            hands.click(widget->spot);
            return tick();
        }
        hands.pointer(widget->hidden->at);
        hands.wheel({0, widget->hidden->notches});
        tick();
    }
    RONDO_ASSERT(false, "'{}' is out of sight, and player {}'s wheel does not bring it in", label, player);
}

const Secrets& SimBase::secrets(int player) const { return memory_->secrets[checked_player(player)]; }

Bytes SimBase::save() const {
    auto file = memory_->seat_of(*this).save();
    RONDO_ASSERT(file, "{}", file.error().message);
    return *std::move(file);
}

Expected<std::vector<std::string>> SimBase::load(ByteView file) {
    auto save = read_save(file, "the save");
    if (!save) return fail(save.error());
    Seat seat = memory_->seat_of(*this);
    auto losses = seat.load(*save, "the save", true);
    if (!losses) return losses;

    const World& world = SimulationParts::world(*this);
    latch_.set_view(world.state().seat.view);
    memory_->preferences = save->preferences;
    seat.follow_preferences();
    memory_->recorder = Memory(world, {}, true).recorder;
    return losses;
}

Expected<> SimBase::replay(ByteView file) {
    auto recording = read_recording(file, "the recording");
    if (!recording) return fail(recording.error());
    Replay run(*std::move(recording), "the recording");
    World& world = SimulationParts::world(*this);
    World played = world.blank();
    if (auto started = run.start(played, run.recording().header.title); !started) return started;
    Runner runner(played, run, {&run});
    Expected<> verdict = runner.run_to(run.recording().last_tick()).and_then([&] { return runner.finish(); });

    world = std::move(played);
    SimulationParts::local(*this) = {};
    latch_.set_view(world.state().seat.view);
    memory_->projector.clear();
    memory_->recorder = Memory(world, {}, true).recorder;
    memory_->seat_of(*this).on_shown(world);
    return verdict;
}

DrawList SimBase::draw(float alpha) const {
    const Rect view = SimulationParts::world(*this).state().seat.view;
    DrawList list;
    list.begin({static_cast<int>(std::ceil(view.w)), static_cast<int>(std::ceil(view.h))},
               {.view = view, .origin = -view.min()}, colors::black);
    drawing_of(list).widgets.emplace();
    memory_->seat_of(*this).draw(list, alpha);
    return list;
}

}  // namespace rondo::detail
