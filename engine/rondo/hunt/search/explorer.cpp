#include <algorithm>

#include <rondo/hunt/play/checks.hpp>
#include <rondo/hunt/search/explorer.hpp>
#include <rondo/hunt/search/rollout.hpp>

namespace rondo::detail::hunt {
namespace {

constexpr std::uint64_t least_patience = 4'000;
constexpr std::uint64_t most_patience = 1'000'000;
constexpr std::uint64_t shortest_round = 3'000'000;  // ticks

class Explorer {
public:
    Explorer(Search& search, Round& round, std::size_t job)
        : search_(search), round_(round), number_(job), rollouts_(search, round, job, player_, rng_) {}

    void run() {
        job_.patience = std::max(job_.patience, least_patience);
        renew_spare();
        while (!is_over()) {
            rng_ = Rng(fold(fold(search_.options.seed, number_), ++job_.picks));
            if (!rush_) job_.pick = round_.archive.pick(rng_);
            explore_from(rush_.value_or(job_.pick.node));
        }
        round_.state->over = true;
    }

private:
    [[nodiscard]] bool is_over() const {
        const std::uint64_t ticks = search_.ticks();
        const std::uint64_t fruitful = round_.state->last_news - round_.first_tick;
        return round_.state->over || round_.archive.full() ||
               (search_.options.ticks > 0 && ticks >= search_.options.ticks) ||
               ticks - round_.first_tick > std::max(4 * fruitful, shortest_round);
    }

    // True in a spare that has taken over.
    bool renew_spare() {
        bool took_over = false;
        for (; spare_.renew(); took_over = true) {
            if (!platform::is_running(search_.target.supervisor)) platform::end_process();
            if (!round_.state->over || job_.witness.death.cause != platform::Death::Cause::unknown) examine_death();
            if (round_.state->over) platform::end_process();
            rollouts_.forget();
        }
        work_at_renewal_ = rollouts_.work();
        // Once the game is known to hang, a long tick is not waited out again. The supervisor does that for a new one.
        platform::trap_faults(
            {.death = &job_.witness.death,
             .pulse = &job_.witness.pulse,
             .stop = &round_.state->over,
             .supervisor = search_.target.supervisor,
             .hang_seconds = job_.has_hung && !*search_.has_long_ticks ? hang_seconds / 30 : hang_seconds,
             .most_memory = search_.target.job_memory,
             .last_act = [this] { rollouts_.note_last_counts(); }});
        return took_over;
    }

    // A death costs a fork, so the state and the control that led to it are tried less.
    void examine_death() {
        constexpr std::uint32_t penalty = 6;
        const Symptom symptom = job_.witness.take_symptom();
        rollouts_.report(symptom);
        job_.has_hung |= symptom.kind == FaultKind::hang;
        job_.deaths += 1;
        job_.ticks += symptom.tick - std::min(symptom.tick, job_.run_began) + 1;
        job_.patience = std::max(job_.patience / 2, least_patience);
        round_.archive.charge(job_.pick, penalty);
        rush_.reset();
        for (const ScriptLine& line : job_.witness.run.unpack().lines) {
            const std::optional<std::size_t> control = search_.controls.worked_by(line);
            if (control && line.tick + 1 >= symptom.tick) search_.controls.history(job_.scene, *control).deaths += 1;
        }
    }

    // A few runs from one state, since the way there may have been long.
    void explore_from(NodeId node) {
        constexpr int most_runs = 4;
        rush_.reset();
        rollouts_.go_to(node);
        if (rollouts_.work() - work_at_renewal_ > job_.patience) {
            job_.patience = std::min(job_.patience / 2 * 3, most_patience);
            if (renew_spare()) return;
        }
        if (rng_.chance(search_.controls.is_strange(job_.scene) ? 0.7f : 0.15f)) {
            probe_control(node);
            if (search_.controls.is_strange(job_.scene)) return;
            rollouts_.go_to(node);
        }
        for (int run = 0; run < most_runs; ++run) {
            if (run > 0) rollouts_.go_to(node);
            round_.archive.charge(job_.pick, 1);
            const Rollouts::Yield yield = run_from(node);
            const NodeId news = job_.pick.novelty == Novelty::tie ? yield.last_tie : yield.last_news;
            if (news == 0 || !rng_.chance(0.5f)) continue;
            rush_ = news;
            return;
        }
    }

    Rollouts::Yield run_from(NodeId node) {
        const bool is_partial_match = job_.pick.novelty == Novelty::count || job_.pick.novelty == Novelty::near;
        if (rng_.chance(is_partial_match ? 0.7f : 0.1f)) return vary_way_to(node);
        if (rng_.chance(0.04f)) return probe_clocks(node);
        // The furthest state is often one that is already lost, as in a fall.
        if (rng_.chance(0.25f)) rollouts_.go_to(some_time_before(node, log_uniform(rng_, 8, 120)));
        return rollouts_.play_at_random();
    }

    [[nodiscard]] NodeId some_time_before(NodeId node, std::uint64_t ticks) const {
        const Archive& archive = round_.archive;
        NodeId earlier = node;
        while (archive.parent(earlier) != 0 && archive.tick(node) - archive.tick(earlier) < ticks)
            earlier = archive.parent(earlier);
        return earlier;
    }

    // Plays a moment with one control and with none, to learn whether it does anything and which fields it moves.
    void probe_control(NodeId node) {
        constexpr std::uint64_t ticks = 12;
        const std::size_t scene = job_.scene;
        const std::size_t control = search_.controls.next_to_probe(scene, rng_);
        const std::uint64_t last_tick = rollouts_.game().ticks() + ticks;
        Lines lines = RandomPlayer::letting_go(rollouts_.game());
        start_ = rollouts_.cells().readings();
        const Rollouts::Yield idle = rollouts_.play(lines, last_tick);
        first_end_ = rollouts_.cells().readings();

        rollouts_.go_to(node);
        if (search_.controls.all()[control].line.verb == Verb::click) rollouts_.show_screen();
        player_.add_probe(rollouts_.game(), control, lines);
        ControlHistory& history = search_.controls.history(scene, control);
        history.probes += 1;
        const Rollouts::Yield busy = rollouts_.play(std::move(lines), last_tick);
        if (busy.hash == idle.hash) return;
        const Readings& end = rollouts_.cells().readings();
        history.effects += 1;
        history.exits += end.stack != first_end_.stack || !busy.whole ? 1 : 0;
        const bool is_stick = search_.controls.all()[control].line.verb == Verb::axis;
        if (idle.whole && busy.whole) rollouts_.cells().compare(start_, first_end_, end, true, is_stick ? 3 : 1);
    }

    // Plays a whole run and as long with no input, to learn which fields change by themselves.
    Rollouts::Yield probe_clocks(NodeId node) {
        start_ = rollouts_.cells().readings();
        const Rollouts::Yield busy = rollouts_.play_at_random();
        first_end_ = rollouts_.cells().readings();
        if (!busy.whole || first_end_.stack != start_.stack) return busy;
        rollouts_.go_to(node);
        if (rollouts_.play(RandomPlayer::letting_go(rollouts_.game()), first_end_.tick).whole)
            rollouts_.cells().compare(start_, first_end_, rollouts_.cells().readings(), false, 1);
        return busy;
    }

    // A code that was nearly right, or a jump that nearly landed, can be mended only before the state that shows it.
    Rollouts::Yield vary_way_to(NodeId node) {
        const Archive& archive = round_.archive;
        const NodeId from = some_time_before(node, log_uniform(rng_, 24, 600));
        Lines lines;
        archive.add_lines(from, node, lines);
        if (lines.empty()) return rollouts_.play_at_random();
        rollouts_.go_to(from);
        if (rng_.chance(0.4f)) {
            lines.resize(static_cast<std::size_t>(rng_.integer(1, static_cast<int>(lines.size()))));
            return rollouts_.play_at_random(std::move(lines));
        }
        const std::uint64_t last_tick = archive.tick(node) + 16;
        do {
            player_.vary(rollouts_.game(), last_tick, lines);
        } while (rng_.chance(0.25f));
        return rollouts_.play(std::move(lines), last_tick);
    }

    Search& search_;
    Round& round_;
    std::size_t number_;
    JobState& job_ = search_.jobs[number_];
    Rng rng_;
    RandomPlayer player_{search_.controls, rng_};
    Rollouts rollouts_;
    platform::Spare spare_;
    std::uint64_t work_at_renewal_ = 0;
    std::optional<NodeId> rush_;  // a new state to go straight on from
    Readings start_;
    Readings first_end_;
};

}  // namespace

void explore(Search& search, Round& round, std::size_t job) {
    Explorer explorer(search, round, job);
    explorer.run();
    platform::end_process();
}

}  // namespace rondo::detail::hunt
