#include <algorithm>

#include <rondo/hunt/play/playthrough.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/scene/asset_groups.hpp>
#include <rondo/seat/seat.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail::hunt {

// In the place of the machine. It lasts for one call.
class Playthrough::Memory final : Outside {
    MemorySlots& slots_;
    Projector projector_;

    void complete(InputFrame& input, const World& world) override {
        input.assets.loaded = awaited_groups(world.state());
    }
    void carry_out(std::span<const Request> /*requests*/, bool /*preferences_changed*/) override {}
    std::vector<SlotJob> exchange(std::vector<SlotJob> jobs, bool /*wait*/) override {
        return slots_.carry_out(std::move(jobs));
    }
    [[nodiscard]] const Recording& recording() const override {
        static const Recording empty{.segments = {Segment()}};
        return empty;
    }

public:
    explicit Memory(Playthrough& owner)
        : slots_(owner.slots_), seat({owner.simulation_, owner.latch_, owner.preferences_, projector_, *this}) {}

    Seat seat;
};

Playthrough::Playthrough(const HuntedGame& game, Witness& witness, const Start& start, ByteView save)
    : game_(&game), witness_(&witness), simulation_(World(game.scenes, game.setup)), window_(game.window) {
    witness.begin(Phase::tick, start.tick);
    Memory memory(*this);
    latch_.set_view(game.fit(nullptr, window_).view);
    Expected<> begun;
    if (save.empty()) {
        GameStart fresh{.seed = start.seed, .input = latch_.take()};
        game.choose_first(fresh);
        begun = SimulationParts::world(simulation_).start(fresh).transform([&] { memory.seat.start(); });
    } else {
        begun = read_save(save, "the start").and_then([&](SaveFile file) {
            preferences_ = file.preferences;
            return memory.seat.load(file, "the start", true).transform([](const Losses&) {});
        });
    }
    if (!begun) exit_with(begun.error());
    memory.seat.follow_preferences();
}

std::optional<int> Playthrough::typist() const {
    const bool asks = world().output().asks<requests::TextEntry>() ||
                      SimulationParts::local(simulation_).output().asks<requests::TextEntry>();
    return asks ? std::optional(latch_.typist()) : std::nullopt;
}

std::uint64_t Playthrough::hash() const {
    std::uint64_t hash = world().hash();
    for (const StackEntry& entry : SimulationParts::local(simulation_).state().stack)
        hash = hash_value(entry.scene.type(), entry.scene.get(), hash + 1);
    return hash;
}

Expected<> Playthrough::tick(std::span<const ScriptLine>& lines, Watcher* watcher) {
    const std::uint64_t next = ticks() + 1;
    witness_->begin(Phase::tick, next);
    std::size_t count = 0;
    while (count < lines.size() && lines[count].tick <= next) ++count;
    const std::span<const ScriptLine> due = std::exchange(lines, lines.subspan(count)).first(count);

    Memory memory(*this);
    World& world = SimulationParts::world(simulation_);
    if (std::ranges::contains(due, Verb::reload, &ScriptLine::verb)) {
        if (auto reloaded = memory.seat.reload(); !reloaded) return reloaded;
    }
    for (const ScriptLine& line : due) {
        line.play({latch_, world.actions(), line.player});
        held_.follow(line);
        if (line.verb == Verb::window) window_ = line.value;
    }
    latch_.set_view(game_->fit(&simulation_, window_).view);
    return Runner(world, memory.seat, watcher != nullptr ? std::vector{watcher} : std::vector<Watcher*>(), &memory.seat)
        .tick();
}

void Playthrough::run_to(std::uint64_t last, std::span<const ScriptLine> lines) {
    lines = lines_after(ticks(), lines);
    while (ticks() < last && !finished() && tick(lines)) {
    }
}

void Playthrough::draw(DrawList& list) const {
    witness_->begin(Phase::draw, ticks());
    list.begin({static_cast<int>(window_.x), static_cast<int>(window_.y)}, game_->fit(&simulation_, window_),
               colors::black);
    SimulationParts::local(simulation_).draw(world(), list, 1, nullptr);
}

void Playthrough::close() {
    witness_->begin(Phase::close, ticks());
    Memory(*this).seat.close();
}

Expected<> Playthrough::store_and_restore() {
    witness_->begin(Phase::tick, ticks());
    World& world = SimulationParts::world(simulation_);
    World loaded = world.blank();
    return world.store()
        .and_then([&](const Blob& stored) { return loaded.restore(stored.bytes()); })
        .transform([&](const Losses&) { world = std::move(loaded); });
}

std::span<const ScriptLine> lines_after(std::uint64_t tick, std::span<const ScriptLine> lines) {
    return {std::ranges::upper_bound(lines, tick, {}, &ScriptLine::tick), lines.end()};
}

}  // namespace rondo::detail::hunt
