// `./dev check matches`: seeded matches with every fault of the simulated network, and four Arena bots on a bad one.
#include <atomic>
#include <thread>

#include <rondo/base/parse.hpp>

#include "arena/bot.hpp"
#include "arena/game.hpp"
#include "net/tug.hpp"

namespace {

using namespace rondo;

struct Course {
    const char* name;
    float browser_loss;  // of the last seat's stream; below 0 if it has none
    bool has_targets;
};

template <class... Scenes>
detail::SceneList scenes_of(std::type_identity<Sim<Scenes...>> /*game*/) {
    return detail::list_scenes<Scenes...>();
}

bool play_arena(const Course& course, std::uint64_t ticks) {
    const auto bot = [](const Simulation& game, test::TickNumber /*tick*/, VirtualInput input) {
        arena::play_as_bot(game, input);
    };
    test::Party party({scenes_of(std::type_identity<arena::Game>()),
                       {60, arena::actions(), open_assets(ARENA_PAK).value()},
                       bot,
                       ticks},
                      1);
    const test::Line line = test::line_for(150_ms, 30_ms, 0.05f);
    party.gather(4, line);
    if (course.browser_loss >= 0) party[3].line = {line.delay, line.jitter, course.browser_loss, 0, true};
    const Duration length = seconds(static_cast<double>(ticks) / 60);

    const Duration start = party.now();
    party.run(length / 2);
    const Duration asked = party.now();
    test::Machine& late = party.add(line);
    late.join();
    std::ignore = party.run_until([&] { return late.plays(); }, 10_s);
    const Duration wait = party.now() - asked;
    late.leave();

    bool good = party.run_out(length) && party.replay(party[0].confirmed()) == party[0].game.hash();
    // The seats count their own stalls, and this clock is the network's. A second is for the start and the farewell.
    const Duration taken = party.now() - start;
    bool met = wait <= 2_s && taken <= length * 1.01 + 1_s;
    log_line("{}: it took {:.1f} s, and a late joiner played after {:.2f} s", course.name, taken.seconds(),
             wait.seconds());
    for (int seat = 0; seat < 4; ++seat) {
        const test::Machine& machine = party[seat];
        const detail::MatchStats& stats = machine.stats;
        const float sent = static_cast<float>(machine.traffic.sent) / length.seconds() / 1000;
        const float received = static_cast<float>(machine.traffic.received) / length.seconds() / 1000;
        log_line("{}: seat {}: desyncs={} stalls={:.2f}% delay={} deepest={} sent={:.1f} received={:.1f} KB/s",
                 course.name, seat, stats.desyncs,
                 100.0 * static_cast<double>(stats.stalls) / static_cast<double>(ticks), stats.longest_delay,
                 stats.deepest_rollback, sent, received);
        good =
            good && machine.game.ticks() == ticks && machine.game.hash() == party[0].game.hash() && stats.desyncs == 0;
        met = met && machine.ticks_with_away == 0 && stats.stalls <= ticks / 100 && stats.longest_delay <= 3 &&
              stats.deepest_rollback <= 12 && (seat == 0 || std::max(sent, received) <= 12);
    }
    if (!good) log_line("error: {}: the seats have not ended on the hash of a plain replay", course.name);
    if (!met && course.has_targets) log_line("error: {}: a target is missed", course.name);
    return good && (met || !course.has_targets);
}

}  // namespace

int main(int argc, char** argv) {
    const auto matches = argc > 1 ? detail::parse_unsigned(argv[1]) : 2000;
    const auto ticks = argc > 2 ? detail::parse_unsigned(argv[2]) : 36'000;
    if (!matches || !ticks || argc > 3) exit_with({"give a number of matches, and perhaps a number of Arena's ticks"});
    constexpr std::array courses{Course{"UDP", -1, true}, Course{"a browser at 1% loss", 0.01f, true},
                                 Course{"a browser at 5% loss", 0.05f, false}};

    std::atomic<std::uint64_t> next = *ticks > 0 ? 0 : courses.size();
    std::atomic<int> failures = 0;
    const auto work = [&] {
        for (std::uint64_t job = next++; job < courses.size() + *matches; job = next++) {
            if (job < courses.size()) {
                failures += play_arena(courses[job], *ticks) ? 0 : 1;
            } else if (const std::string fault = test::tug::trial(job - courses.size()); !fault.empty()) {
                log_line("error: seed {}: {}", job - courses.size(), fault);
                failures += 1;
            }
        }
    };
    std::vector<std::thread> workers;
    while (workers.size() < std::max(std::thread::hardware_concurrency(), 1U)) workers.emplace_back(work);
    for (std::thread& worker : workers) worker.join();
    log_line("{} matches, {} failures", *matches, failures.load());
    return failures == 0 ? 0 : 1;
}
