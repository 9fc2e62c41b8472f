// Games with megabytes of state, run by the real engine with its default settings: a recording on the disk, keyframes,
// and slots in a data folder.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/rondo.hpp>
#include <rondo/store/save_format.hpp>

#include "timing.hpp"

namespace bench {
namespace {

using namespace rondo;

constexpr int minute = 3600;     // ticks
constexpr int save_tick = 1800;  // which has a keyframe too

// A list that changes its length lies ahead of the tiles, and a fifth of the state is floats in structs with padding.
// In each tick four tiles change and a thousand mobs move, or if it is busy all 100,000.
struct Plain {
    static constexpr std::size_t bytes = 10'000'000;

    struct Mob {
        Vec2 pos;
        Vec2 vel;
        bool angry = false;
    };

    std::vector<int> sparks;
    std::vector<std::uint32_t> tiles;
    std::vector<Mob> mobs;
    bool busy = false;
    Kept<bool> saves;
    Kept<int> saved;

    void load(Tick& t) {
        tiles.resize(bytes / 5);
        for (std::uint32_t& tile : tiles) tile = t.rng.integer(0, 400);
        mobs.resize(bytes / 5 / sizeof(Mob));
        for (Mob& mob : mobs) mob = {t.rng.point_in(t.view), t.rng.direction()};
    }
    void step(Tick& t) {
        for (int i = 0; i < 4; ++i) t.rng.pick(tiles) += 1;
        for (Mob& mob : std::span(mobs).first(busy ? mobs.size() : 1000)) mob.pos += mob.vel;
        sparks.resize(t.rng.integer(0, 9));
        if (*saves && t.tick == save_tick) t.save_game("bench");
        for (const auto& reply : t.replies<replies::SlotSaved>()) *saved += reply.error.empty() ? 1 : 0;
    }
};

struct Recorded {
    Plain world;

    void load(Tick& t) { world.load(t); }
    void update(Tick& t) { world.step(t); }
};

struct Loading {
    Plain world;

    void load(Tick& t) { world.load(t); }
    void update(Tick& t) {
        world.step(t);
        if (t.tick == 10) t.save_game("bench");
        if (t.tick == 100) t.load_game("bench");
        for (const auto& reply : t.replies<replies::SlotLoaded>()) loaded = reply.error.empty();
    }

    bool loaded = false;
};

// Each element has a text and an optional, so none has a fixed size.
struct Named {
    struct Citizen {
        std::string name;
        Vec2 pos;
        std::optional<int> home;
    };

    std::vector<Citizen> citizens;

    void load(Tick& t) {
        for (std::size_t i = 0; i < Plain::bytes / sizeof(Citizen); ++i)
            citizens.push_back({format_text("Citizen {}", i), t.rng.point_in(t.view), t.rng.integer(0, 999)});
    }
    void update(Tick& t) {
        for (Citizen& citizen : std::span(citizens).first(1000)) citizen.pos += t.rng.direction();
    }
};

struct Rewindable {
    static constexpr int rewind_ticks = 600;

    Plain world{.saves = {true}};

    void load(Tick& t) { world.load(t); }
    void update(Tick& t) { t.tick > minute ? t.rewind() : world.step(t); }
};

// Terrain packs small, so it has keyframes. Noise does not, and is the harder test of memory.
struct Planet {
    static constexpr int rewind_ticks = 600;
    static constexpr int side = 5000;
    static constexpr std::size_t bytes = sizeof(std::uint32_t) * side * side;

    bool noise = false;
    ChunkedGrid<std::uint32_t> cells{};

    void load(Tick& t) {
        cells = ChunkedGrid<std::uint32_t>({side, side});
        for (int y = 0; y < side; ++y) {
            std::uint32_t ground = 1;
            for (int x = 0; x < side; ++x) {
                if (noise || x % 16 == 0) ground = static_cast<std::uint32_t>(t.rng.bits()) >> (noise ? 0 : 24);
                cells.set({x, y}, ground);
            }
        }
    }
    void update(Tick& t) {
        if (t.tick > minute) return t.rewind();
        for (int i = 0; i < 100; ++i) {
            const Vec2i cell{t.rng.integer(0, side - 1), t.rng.integer(0, side - 1)};
            cells.set(cell, static_cast<std::uint32_t>(t.rng.integer(1, 255)));
        }
    }
};

// The program's memory at its most, in bytes.
double peak_memory() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

double memcpy_seconds(std::size_t size) {
    const Bytes from(size, std::byte{1});
    Bytes to(size);
    std::vector<double> rounds(21);
    for (double& round : rounds) round = seconds_of([&] { std::memcpy(to.data(), from.data(), size); });
    require(to == from, "nothing was copied");
    return median(rounds);
}

struct Costs {
    double mean = 0;
    double worst = 0;
    double going_back = 0;
};

// The CPU time of each frame, of one tick. Frames follow one another at once, except that they come at 60 Hz while
// another thread works, so that its work overlaps as many ticks as it would in a game.
template <class Scene>
Costs play(Scene first, auto look_at, std::uint64_t ticks = minute) {
    const std::filesystem::path folder = std::filesystem::path(BENCH_FOLDER) / "data";
    std::filesystem::remove_all(folder);
    detail::Flags flags;
    flags.data_dir = folder.string();
    const RunOptions options;
    detail::DesktopEngine engine(
        std::make_unique<platform::HeadlessPlatform>(options.size, Duration{Duration::per_second / options.tick_rate}),
        options, flags);
    require(engine
                .start(detail::list_scenes<Scene>(), "",
                       [&] { return detail::Boxed(detail::box_type<Scene>, detail::move_to_box(first)); })
                .has_value(),
            "the game did not start");

    const auto others_seconds = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC - thread_seconds(); };
    const auto frame = [&] { return seconds_of([&] { require(engine.frame().has_value(), "a frame failed"); }); };
    Costs costs;
    int slow_frames = 0;
    for (double others = others_seconds(); engine.game().ticks() < ticks;) {
        const double seconds = frame();
        costs.mean += seconds / static_cast<double>(ticks);
        costs.worst = std::max(costs.worst, seconds);
        if (engine.game().ticks() % 600 == 0 || others_seconds() > others + 50e-6) slow_frames = 4;
        others = others_seconds();
        if (slow_frames-- > 0) std::this_thread::sleep_for(std::chrono::microseconds(16'667));
    }
    require(!std::filesystem::is_empty(folder / "recordings"), "nothing was recorded");

    look_at(*engine.game().find<Scene>());
    if constexpr (requires { Scene::rewind_ticks; }) {
        std::vector<double> frames(61);
        std::ranges::generate(frames, frame);
        costs.going_back = median(frames);
        require(ticks < minute || engine.world().state().stack[0].history.depth() == 600 - 61, "it did not go back");
    }
    require(engine.finish().has_value(), "the game did not end well");
    std::filesystem::remove_all(folder);
    return costs;
}

void print(const Report& report, std::string_view name, double seconds, double limit, std::string_view limit_is) {
    if (report.wants(name)) report.print(name, "ms", {{"rondo", seconds * 1e3}, {"limit", limit * 1e3, limit_is}});
}

void world_cases(const Report& report) {
    Costs worse;
    for (const bool noise : {true, false}) {
        const Costs costs = play(Planet{noise}, [](const Planet& /*game*/) {});
        worse = {std::max(worse.mean, costs.mean), std::max(worse.worst, costs.worst),
                 std::max(worse.going_back, costs.going_back)};
    }
    const double memory = peak_memory();
    const double limit = memcpy_seconds(Planet::bytes);
    print(report, "world_tick", worse.mean, limit, "a memcpy of the world");
    print(report, "world_worst", worse.worst, limit, "a memcpy of the world");
    print(report, "world_rewind", worse.going_back, limit, "a memcpy of the world");
    if (report.wants("world_memory"))
        report.print("world_memory", "MB",
                     {{"rondo", memory / 1e6}, {"limit", Planet::bytes / 1e6, "the world's size"}});
}

// The tick that takes in a slot, which is the worst of its run.
void load_case(const Report& report) {
    const Sim<Loading> sim;
    std::vector<double> saves(5);
    std::vector<double> loads(5);
    for (std::size_t i = 0; i < saves.size(); ++i) {
        saves[i] = seconds_of([&] { require(!sim.save().empty(), "a save failed"); });
        loads[i] = play(Loading(), [](const Loading& game) { require(game.loaded, "a load failed"); }, 200).worst;
    }
    print(report, "plain_load", median(loads), median(saves), "saving it, all on one thread");
}

}  // namespace

// The worlds go first, so that the peak of memory is theirs.
void large_state_cases(const Report& report) {
    const auto wants_any = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return report.wants(name); });
    };
    const auto was_saved = [](const Rewindable& game) { require(*game.world.saved == 1, "the game was not saved"); };
    if (wants_any({"world_tick", "world_worst", "world_rewind", "world_memory"})) world_cases(report);
    if (report.wants("plain_tick")) {
        const double before = memcpy_seconds(Plain::bytes);
        const Costs costs = play(Recorded(), [](const Recorded& /*game*/) {});
        print(report, "plain_tick", costs.mean, (before + memcpy_seconds(Plain::bytes)) / 2, "a memcpy of the state");
    }
    if (wants_any({"plain_worst", "plain_rewind"})) {
        const double before = memcpy_seconds(Plain::bytes);
        const Costs costs = play(Rewindable(), was_saved);
        const double limit = (before + memcpy_seconds(Plain::bytes)) / 2;
        print(report, "plain_worst", costs.worst, limit, "a memcpy of the state");
        print(report, "plain_rewind", costs.going_back, limit, "a memcpy of the state");
    }
    if (report.wants("plain_busy")) {
        const Costs costs = play(Rewindable{{.busy = true, .saves = {true}}}, was_saved);
        print(report, "plain_busy", costs.mean, memcpy_seconds(Plain::bytes), "a memcpy of the state");
    }
    if (report.wants("plain_texts")) {
        const Costs costs = play(Named(), [](const Named& /*game*/) {}, 900);
        print(report, "plain_texts", costs.mean, memcpy_seconds(Plain::bytes), "a memcpy of the state");
    }
    if (report.wants("plain_load")) load_case(report);
}

}  // namespace bench
