// arena_soak [SEEDS]: the bot plays ten minutes for each seed, on every core, and the times that it survived are
// listed.
#include <algorithm>
#include <atomic>
#include <charconv>
#include <thread>

#include <sys/resource.h>

#include "arena/bot.hpp"
#include "soak.hpp"

namespace {

using namespace arena;

constexpr int ten_minutes = 36'000;

struct Kind {
    const char* name;
    Mode mode;
    int players;
};
// Seeds take turns, so half of them play what most people will.
constexpr std::array kinds{Kind{"campaign", Mode::campaign, 1}, Kind{"endless", Mode::endless, 1},
                           Kind{"co-op", Mode::campaign, 2}};
int kind_of(int seed) { return seed % 2 == 0 ? 0 : 1 + seed / 2 % 2; }

struct Run {
    test::SoakWatch watch;
    std::optional<Outcome> first;  // later games are cut short more often, so they would skew the times
    std::string fault;
};

Run play(int seed) {
    const Kind& kind = kinds[kind_of(seed)];
    Game game(
        Playing{.mode = kind.mode, .players = kind.players},
        {.actions = actions(), .assets = open_assets(ARENA_PAK).value(), .seed = static_cast<std::uint64_t>(seed)});
    Run run;
    while (game.ticks() < ten_minutes && run.fault.empty()) {
        play_as_bot(game, game.input());
        game.tick();
        for (const Outcome& outcome : game.requests<Outcome>()) run.first = run.first.value_or(outcome);
        if (const auto well = run.watch.check(game); !well) {
            run.fault = format_text("seed {}, tick {}: {}", seed, game.ticks(), well.error().message);
        }
    }
    if (const Playing* alive = game.find<Playing>(); !run.first && alive != nullptr) {
        run.first = {.wave = alive->waves.number, .time = game.time()};
    }
    return run;
}

void play_all(std::span<Run> runs, int from, int to) {
    std::atomic next = from;
    std::vector<std::jthread> threads(std::max(1U, std::thread::hardware_concurrency()));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (int seed = next++; seed < to; seed = next++) runs[seed] = play(seed);
        });
    }
}

std::int64_t peak_kibibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

void list_survival(std::span<const Run> runs, int kind) {
    std::vector<Duration> times;
    std::map<int, int> last_waves;
    int wins = 0;
    for (int seed = 0; const Run& run : runs) {
        if (kind_of(seed++) != kind || !run.first) continue;
        times.push_back(run.first->time);
        (run.first->won ? wins : last_waves[run.first->wave]) += 1;
    }
    if (times.empty()) return;
    std::ranges::sort(times);
    std::string ends;
    for (const auto& [wave, count] : last_waves) ends += format_text(" {}:{}", wave, count);
    log_line("{}: {} games, {} won; shortest {}, median {}, longest {}; last wave:games{}", kinds[kind].name,
             times.size(), wins, as_clock(times.front()), as_clock(times[times.size() / 2]), as_clock(times.back()),
             ends);
}

}  // namespace

int main(int argc, char** argv) {
    int seeds = 100;
    const std::string_view given = argc > 1 ? argv[1] : "100";
    const auto parsed = std::from_chars(given.begin(), given.end(), seeds);
    if (argc > 2 || parsed.ec != std::errc{} || parsed.ptr != given.end() || seeds < 1 || seeds > 100'000) {
        log_line("usage: arena_soak [SEEDS], from 1 to 100000");
        return 2;
    }

    std::vector<Run> runs(seeds);
    play_all(runs, 0, (seeds + 3) / 4);
    const std::int64_t early = peak_kibibytes();
    play_all(runs, (seeds + 3) / 4, seeds);
    const std::int64_t late = peak_kibibytes();

    for (int kind = 0; kind < std::ssize(kinds); ++kind) list_survival(runs, kind);
    test::SoakWatch worst;
    bool sound = late <= early + early / 2;
    if (!sound) log_line("error: memory grows from game to game");
    for (const Run& run : runs) {
        worst.longest_wave = std::max(worst.longest_wave, run.watch.longest_wave);
        worst.largest_state = std::max(worst.largest_state, run.watch.largest_state);
        if (!run.fault.empty()) log_line("error: {}", run.fault);
        sound = sound && run.fault.empty();
    }
    log_line("longest wave {}; largest state {} bytes; peak memory {} KiB after a quarter, and {} at the end",
             as_clock(worst.longest_wave), worst.largest_state, early, late);
    return sound ? 0 : 1;
}
