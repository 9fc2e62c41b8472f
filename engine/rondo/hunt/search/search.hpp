#pragma once

#include <rondo/hunt/hunt_options.hpp>
#include <rondo/hunt/play/target.hpp>
#include <rondo/hunt/search/archive.hpp>
#include <rondo/hunt/search/cell_finder.hpp>
#include <rondo/hunt/search/code_watch.hpp>
#include <rondo/hunt/search/controls.hpp>

// What the jobs of a hunt share with one another and with their supervisor.
namespace rondo::detail::hunt {

/// A fault that a job has met.
struct Sighting {
    Symptom symptom;
    Run run;
    std::uint64_t suspect_from = 0;       ///< The tick after which it must have begun.
    std::vector<FieldHistory> histories;  ///< As they were then, so that shrinking does not depend on the clock.
};

/// The queue of those. It drops one that is surely the same as an earlier one. If it is full, one is left to be met
/// again.
class Sightings {
public:
    explicit Sightings(std::size_t fields) : histories_(capacity * fields) {}

    [[nodiscard]] bool knows(const Symptom& symptom) const;
    void add(const Symptom& symptom, const Run& run, std::uint64_t suspect_from,
             std::span<const FieldHistory> histories);
    /// For the supervisor: the next, if there is one.
    [[nodiscard]] std::optional<Sighting> take();

private:
    static constexpr std::size_t capacity = 64;

    struct Queue {
        std::atomic<std::size_t> added;
        std::atomic<std::size_t> taken;
        std::array<std::uint64_t, 1 << 16> keys;  // a hash table that forgets one of two that clash
    };
    struct Slot {
        Symptom symptom;
        std::uint64_t suspect_from;
        PackedRun run;
    };

    platform::SharedLock lock_;
    platform::SharedArray<Queue> queue_;
    platform::SharedArray<Slot> slots_{capacity};
    platform::SharedArray<FieldHistory> histories_;
};

/// A state as a job had it, for a fresh process to arrive at too.
struct StateSample {
    NodeId node;
    std::uint64_t hash;
};

/// All of a job that outlives its process.
struct JobState {
    Witness witness;  ///< Its run has the lines since `node`.
    NodeId node;
    Archive::Pick pick;
    std::uint64_t run_began;  ///< The tick of the state that the run is from.
    std::size_t scene;        ///< That the last line was for.
    std::uint64_t picks;
    std::uint64_t patience;  ///< The ticks after which it renews its spare.
    bool has_hung;
    std::int64_t draw_credit;  ///< In ticks of a small game, as is the next.
    std::int64_t twin_credit;
    float comparisons;                   ///< That a tick usually makes.
    std::array<StateSample, 8> samples;  ///< The last of this round with a new value, the latest first.
    std::atomic<std::uint64_t> ticks;    ///< That it has explored, and not run again to return to a state or check it.
    std::atomic<std::uint64_t> deaths;

    /// For `--measure`: the CPU time of those ticks with no search, and all that measuring has taken.
    double bare_seconds;
    double measuring_seconds;
};

/// A search with one seed for the game, from an empty archive until that is full or long has nothing new.
struct Round {
    struct State {
        std::atomic<bool> over;
        std::atomic<std::uint64_t> last_news;  ///< The hunt's ticks at the last new cell.
        std::array<HighMark, 2> guides;        ///< The hint, and the distance to the goal, negated.
    };

    Round(std::size_t bytes, std::size_t scenes, std::uint64_t ticks) : archive(bytes, scenes), first_tick(ticks) {
        state->last_news = ticks;
    }

    Archive archive;
    std::uint64_t first_tick;  ///< The hunt's ticks when it began.
    platform::SharedArray<HighMark> records{1 << 18};
    platform::SharedArray<State> state;
    platform::SharedArray<std::atomic<std::uint64_t>> code_seen{CodeWatch::sites()};
};

/// What lasts from one round to the next.
struct Search {
    Search(const Target& hunted, const HuntOptions& asked)
        : target(hunted), options(asked), jobs(static_cast<std::size_t>(asked.jobs)) {}

    const Target& target;
    const HuntOptions& options;
    platform::SharedArray<JobState> jobs;
    platform::SharedArray<FieldHistory> histories{target.table.fields().size()};
    platform::SharedArray<bool> scenes_seen{target.types.scenes()};
    platform::SharedArray<std::uint64_t> counters{jobs.size() * platform::region_counters().size()};  ///< Each job's.
    platform::SharedArray<std::atomic<bool>> has_long_ticks;  ///< So that a job must wait each one out.
    Controls controls{target.actions, target.types.scenes()};
    Sightings sightings{histories.size()};

    /// That all jobs have explored.
    [[nodiscard]] std::uint64_t ticks() const;
    /// How often each region of the code has been entered, by all jobs.
    [[nodiscard]] std::vector<std::uint64_t> total_counters() const;
};

}  // namespace rondo::detail::hunt
