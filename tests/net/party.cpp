#include "net/party.hpp"

#include <algorithm>
#include <cmath>

#include <rondo/scene/asset_groups.hpp>

#include "support/world.hpp"

namespace test {

using namespace rondo;
using namespace rondo::detail;

namespace {

constexpr Rect design_view{0, 0, 640, 360};

GameStart first_start() { return {.input = {.view = design_view}}; }

}  // namespace

std::uint64_t& updates_run() {
    thread_local std::uint64_t count = 0;
    return count;
}

Line line_for(Duration round_trip, Duration jitter, float loss) {
    return {round_trip / 4, jitter / 2, 1 - std::sqrt(1 - loss)};
}

Machine::Machine(Party& party, Line its_line, const GameVersion& version)
    : line(std::move(its_line)),
      game(World(party.game_.scenes, party.game_.setup)),
      party_(party),
      version_(version),
      world_(world_of(game)),
      seat_({game, latch_, preferences_, projector_, *this}),
      next_frame_(party.now() + frame_time * party.rng_.range(0, 1)) {
    RONDO_ASSERT(world_.start(first_start()), "the game does not start");
    latch_.set_view(design_view);
    seat_.start();
    last_hash_ = world_.hash();
    recorder_.emplace(header_for(world_, first_start()), RecordingOptions(), world_, false);
    std::vector<Watcher*> watchers{&seat_, this};
    if (party.game_.records) watchers.push_back(&*recorder_);
    runner_.emplace(world_, seat_, watchers, &seat_);
    online_.emplace(seat_, static_cast<OnlineOutside&>(*this), watchers,
                    OnlineSeat::Setup{design_view, party.game_.last_tick});
}

World& Machine::confirmed() { return online_->match() != nullptr ? const_cast<World&>(match().confirmed()) : world_; }

VirtualInput Machine::input() {
    if (game.match().players.empty()) return {latch_, world_.actions()};
    return {latch_, world_.actions(), player(), game.match().players};
}

DrawList Machine::draw() const {
    DrawList list;
    list.begin({640, 360}, {.view = design_view}, colors::black);
    detail::drawing_of(list).widgets.emplace();
    seat_.draw(list, 1);
    return list;
}

// A frame that takes long to run makes the next one late.
void Machine::frame() {
    const Duration start = stopwatch();
    const std::uint64_t updates_before = updates_run();
    if (!hidden) {
        Expected<> ran = online_->update(party_.now() * clock_rate);
        if (goes_home && over()) online_->go_home(true);
        if (ran && goes_home && online_->home() == nullptr && runner_->can_tick()) ran = runner_->tick();
        RONDO_ASSERT(ran, "{}", ran.error().message);
    }
    updates += updates_run() - updates_before;
    next_frame_ += std::max(frame_time / clock_rate, stopwatch() - start);
}

void Machine::complete(InputFrame& input, const World& world) {
    if (has_groups) input.assets.loaded = awaited_groups(world.state());
    input.assets.language = language;
}

void Machine::carry_out(std::span<const Request> asked, bool /*preferences_changed*/) {
    for (const Request& request : asked) {
        if (!online_->take(request)) requests.push_back(request);
    }
}

std::vector<SlotJob> Machine::exchange(std::vector<SlotJob> jobs, bool /*wait*/) {
    return slots.carry_out(std::move(jobs));
}

Expected<std::unique_ptr<Transport>> Machine::open_as_guest(const std::string& /*invitation*/) {
    std::unique_ptr<Transport> link = party_.network_.connect(line);
    seat_id = party_.network_.last_seat();
    return link;
}

void Machine::drive(TickNumber tick, std::span<const int> /*players*/) {
    if (has_bot && party_.game_.bot) party_.game_.bot(game, tick, input());
}

void Machine::restart_recording() {
    skips += 1;
    recorder_.emplace(header_for(world_, {}), RecordingOptions(), world_, true);
}

Expected<std::string> Machine::keep_save(const std::string& name, ByteView save) {
    saves[name].assign(save.begin(), save.end());
    return name;
}

void Machine::report(const MatchStats& its_stats, TransportTraffic its_traffic) {
    stats = its_stats;
    traffic = its_traffic;
}

Expected<> Machine::after_tick(const ConfirmedTick& tick) {
    ticks_with_away += std::ranges::contains(tick.input.roster.players, PlayerPresence::away) ? 1 : 0;
    const std::uint64_t before = std::exchange(last_hash_, tick.hash());
    const std::pair key(tick.world.ticks(), last_hash_);
    if (!party_.steps_.contains(key)) party_.steps_[key] = {tick.input, before};
    return {};
}

void Machine::on_shown(const World& /*world*/) {
    const SoundList& heard = game.sounds();
    shots.insert(shots.end(), heard.shots.begin(), heard.shots.end());
    cancelled.insert(cancelled.end(), heard.cancelled.begin(), heard.cancelled.end());
}

Machine& Party::add(const Line& line, const GameVersion& version) {
    return machines_.emplace_back(*this, line, version);
}

void Party::gather(int players, const Line& line) {
    add(line).host(players);
    for (int guest = 1; guest < players; ++guest) {
        run(1_s);  // so that their numbers are in this order
        add(line).join();
    }
}

bool Party::run_until(const std::function<bool()>& done, Duration most) {
    for (const Duration end = now() + most; !done();) {
        Machine& next = *std::ranges::min_element(machines_, {}, &Machine::next_frame_);
        network_.now = std::min(next.next_frame_, end);
        if (next.next_frame_ > end) return false;
        next.frame();
    }
    return true;
}

void Party::run(Duration length) {
    std::ignore = run_until([] { return false; }, length);
}

bool Party::run_out(Duration most) {
    const auto is_out = [](Machine& machine) {
        return machine.over() || machine.online().stage() == OnlineSeat::Stage::offline;
    };
    return run_until([&] { return std::ranges::all_of(machines_, is_out); }, most);
}

std::optional<std::uint64_t> Party::replay(const World& last) const {
    std::vector<const InputFrame*> inputs;
    std::uint64_t hash = last.hash();
    for (TickNumber tick = last.ticks(); tick > 0; --tick) {
        const auto step = steps_.find({tick, hash});
        if (step == steps_.end()) return {};
        inputs.push_back(&step->second.input);
        hash = step->second.hash_before;
    }
    World world(game_.scenes, game_.setup);
    GivenInput given;
    Runner runner(world, given);
    if (!world.start(first_start())) return {};
    for (; !inputs.empty(); inputs.pop_back()) {
        given.frame = *inputs.back();
        if (!runner.tick()) return {};
    }
    return world.hash();
}

}  // namespace test
