// What it costs that a game is a value: a copy, a hash, a tick with its hash, a rollback and a seek.
#include <algorithm>
#include <cstring>

#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/run/runner.hpp>

#include "arena/bot.hpp"
#include "arena/game.hpp"
#include "timing.hpp"

namespace {

using namespace arena;
using bench::require;
using bench::seconds_of;

constexpr int crowd_size = 10'000;
constexpr int rounds = 301;
constexpr int least_live_entities = 200;
constexpr int ten_minutes = 36'000;

// It has padding, as real entities do, so its hash cannot be taken in one piece.
struct Unit {
    Body body;
    int hp = 3;
    bool angry = false;
    Timer reload;
};

struct Crowd {
    Entities<Unit> units;

    void load(Tick& t) {
        for (int i = 0; i < crowd_size; ++i)
            units.add(Unit{{.pos = t.rng.point_in(t.view), .vel = t.rng.direction(), .radius = 4},
                           i % 5,
                           i % 2 == 0,
                           t.after(1_s)});
    }
};

// The work and the limit take turns, and each is timed on its second run, so both find their bytes in the cache.
void beside_memcpy(const bench::Report& report, std::string_view name, auto work) {
    const Bytes from(crowd_size * sizeof(Unit), std::byte{1});
    Bytes to(from.size());
    const auto copy = [&] { std::memcpy(to.data(), from.data(), from.size()); };
    std::vector<double> ours;
    std::vector<double> limit;
    for (int round = 0; round < rounds; ++round) {
        work();
        ours.push_back(seconds_of(work) * 1e6);
        copy();
        limit.push_back(seconds_of(copy) * 1e6);
    }
    require(to == from, "nothing was copied");
    report.print(name, "us",
                 {{"rondo", bench::median(ours)}, {"limit", bench::median(limit), "a memcpy of the state"}});
}

void crowd_cases(const bench::Report& report) {
    Sim<Crowd> sim;
    sim.tick();
    const Simulation& game = sim;
    Simulation snapshot = game;
    if (report.wants("snapshot")) beside_memcpy(report, "snapshot", [&] { snapshot = game; });
    std::uint64_t hash = game.hash();
    if (report.wants("hash")) beside_memcpy(report, "hash", [&] { hash = game.hash(); });
    require(snapshot.hash() == hash, "the snapshot differs");
}

Catalog arena_assets() {
    const auto assets = open_assets(ARENA_PAK);
    if (!assets) exit_with(assets.error());
    return *assets;
}

// The bot plays ten minutes of an endless game from its 21st wave, and cannot lose. Only the ticks that begin with at
// least 200 entities alive count. A tick's time includes its input, its recording and its hash.
void arena_case(const bench::Report& report) {
    Game sim(Playing{.mode = Mode::endless, .waves = {.number = 20}}, {.actions = actions(), .assets = arena_assets()});
    Playing& playing = sim.scene<Playing>();
    playing.loadout.add({.barrels = 2, .damage = 1, .fire_rate = 0.5f});
    double seconds = 0;
    int ticks = 0;
    int entities = 0;
    int enemies = 0;
    int bullets = 0;
    std::uint64_t hashes = 0;
    while (sim.ticks() < ten_minutes) {
        play_as_bot(sim, sim.input());
        playing.loadout.lives = 3;
        if (sim.top<Playing>() == nullptr || playing.entities.size() < least_live_entities) {
            sim.tick();
            continue;
        }
        ticks += 1;
        entities += playing.entities.size();
        enemies += playing.entities.pool<Enemy>().size();
        bullets += playing.entities.pool<Bullet>().size();
        seconds += seconds_of([&] {
            sim.tick();
            hashes ^= sim.hash();
        });
    }
    require(ticks >= 1000 && hashes != 0, "too few ticks have enough entities");
    log_line("arena: {} ticks, with on average {} entities: {} enemies and {} bullets", ticks, entities / ticks,
             enemies / ticks, bullets / ticks);
    report.print("arena", "ms", {{"rondo", seconds / ticks * 1e3}, {"limit", 1000.0 / 60, "a tick's time at 60 Hz"}});
}

// From the busiest tick of three minutes of that game. Each tick that is run again leaves a snapshot and a hash.
void rollback_case(const bench::Report& report) {
    constexpr int depth = 8;
    Game sim(Playing{.mode = Mode::endless, .waves = {.number = 20}}, {.actions = actions(), .assets = arena_assets()});
    Playing& playing = sim.scene<Playing>();
    playing.loadout.add({.barrels = 2, .damage = 1, .fire_rate = 0.5f});
    detail::World busiest = detail::SimulationParts::world(sim);
    detail::InputFrame input;
    int most = 0;
    while (sim.ticks() < ten_minutes * 3 / 10) {
        play_as_bot(sim, sim.input());
        playing.loadout.lives = 3;
        if (sim.top<Playing>() != nullptr && playing.entities.size() > most) {
            most = playing.entities.size();
            busiest = detail::SimulationParts::world(sim);
            detail::InputLatch latch;
            latch.set_view(busiest.state().seat.view);
            play_as_bot(sim, {latch, busiest.actions()});
            input = latch.take();
        }
        sim.tick();
    }

    detail::World world = busiest;
    std::vector<detail::World> snapshots(depth, busiest);
    std::vector<double> ours;
    std::vector<double> bare;
    std::uint64_t hash = 0;
    for (int round = 0; round < rounds; ++round) {
        ours.push_back(seconds_of([&] {
            world = busiest;
            for (detail::World& snapshot : snapshots) {
                world.step(input);
                snapshot = world;
                hash = world.hash();
            }
        }));
        world = busiest;
        bare.push_back(seconds_of([&] {
            for (int i = 0; i < depth; ++i) world.step(input);
        }));
    }
    require(world.hash() == hash && snapshots.back().hash() == hash, "the ticks went another way");
    log_line("rollback: {} entities", most);
    report.print("rollback", "us",
                 {{"rondo", bench::median(ours) * 1e6}, {"limit", bench::median(bare) * 1e6, "the 8 bare ticks"}});
}

void seek_case(const bench::Report& report) {
    struct Bot : detail::InputSource {
        Game sim{{.actions = actions(), .assets = arena_assets()}};
        detail::InputLatch latch;

        Expected<detail::InputFrame> next_input(const detail::World& world) override {
            play_as_bot(sim, {latch, world.actions()});
            return latch.take();
        }
    } bot;
    detail::World& game = detail::SimulationParts::world(bot.sim);
    bot.latch.set_view({0, 0, 640, 360});
    detail::Recorder recorder(detail::header_for(game, {.input = bot.latch.take()}), {}, game, false);
    detail::Runner runner(game, bot, {&recorder});
    while (game.ticks() < ten_minutes) require(runner.can_tick() && runner.tick(), "the game ended");

    // The tick before each keyframe is the farthest from one. Each seek opens the file afresh, and the worst counts.
    const Bytes file = detail::write_recording(recorder.recording());
    double worst = 0;
    for (const detail::Segment& segment : std::span(recorder.recording().segments).subspan(1)) {
        detail::World viewer = game.blank();
        worst = std::max(worst, seconds_of([&] {
                             const auto recording = detail::read_recording(file, "the run");
                             require(recording && detail::Replayer().seek(*recording, viewer, segment.tick - 1),
                                     "a seek failed");
                         }));
        require(detail::TickHasher(recorder.recording().header.start.shared).hash(viewer.state()) ==
                    recorder.recording().hash_after(segment.tick - 1),
                "a seek gave another state");
    }
    report.print("seek", "ms", {{"rondo", worst * 1e3}, {"limit", 100, "the target, and no measurement"}});
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(
        argc, argv,
        {"world_tick", "world_worst", "world_rewind", "world_memory", "plain_tick", "plain_worst", "plain_rewind",
         "plain_busy", "plain_texts", "plain_load", "snapshot", "hash", "arena", "rollback", "seek"});
    bench::large_state_cases(report);
    if (report.wants("snapshot") || report.wants("hash")) crowd_cases(report);
    if (report.wants("arena")) arena_case(report);
    if (report.wants("rollback")) rollback_case(report);
    if (report.wants("seek")) seek_case(report);
}
