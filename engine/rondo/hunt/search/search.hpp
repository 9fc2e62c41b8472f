#pragma once

#include <rondo/hunt/hunt_options.hpp>
#include <rondo/hunt/play/target.hpp>
#include <rondo/hunt/search/archive.hpp>
#include <rondo/hunt/search/code_watch.hpp>
#include <rondo/hunt/search/controls.hpp>
#include <rondo/hunt/search/cell_finder.hpp>

// What the jobs of a hunt share with one another and with their supervisor.
namespace rondo::detail::hunt {

/// A fault that a job has met.
struct Sighting {
    Symptom symptom;
    Run run;
    std::uint64_t suspect_from = 0;       ///< The tick after which it must have begun.
    std::vector<FieldHistory> histories;  ///< As they were then, so that shrinking does not depend on the clock.
};

/// The queue of those. It drops one that is surely the same as an earlier one.
class Sightings {
public:
    explicit Sightings(std::size_t fields) : histories_(capacity * fields) {}

    [[nodiscard]] bool knows(const Symptom& symptom) const;
    void add(const Symptom& symptom, const Run& run, std::uint64_t suspect_from,
             std::span<const FieldHistory> histories);
    /// For the supervisor: the next, if there is one.
    [[nodiscard]] std::optional<Sighting> take();

private:
    static constexpr std::size_t capacity = 512;

    struct Keys {
        std::atomic<std::size_t> count;
        std::array<std::uint64_t, capacity> all;
    };
    struct Slot {
        Symptom symptom;
        std::uint64_t suspect_from;
        PackedRun run;
    };

    platform::SharedLock lock_;
    platform::SharedArray<Keys> keys_;
    platform::SharedArray<Slot> slots_{capacity};
    platform::SharedArray<FieldHistory> histories_;
    std::size_t taken_ = 0;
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
    std::atomic<std::uint64_t> ticks;  ///< That it has explored, and not run again to return to a state or check it.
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
        std::array<HighMark, 2> guides;           ///< The hint, and the distance to the goal, negated.
    };

    Round(const FieldTable& table, std::size_t bytes, std::uint64_t ticks) : archive(bytes), first_tick(ticks), records(CellFinder::records_needed(table)) { state->last_news = ticks; }

    Archive archive;
    std::uint64_t first_tick;  ///< The hunt's ticks when it began.
    platform::SharedArray<HighMark> records;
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
    Controls controls{target.actions, target.types.scenes()};
    Sightings sightings{histories.size()};

    /// That all jobs have explored.
    [[nodiscard]] std::uint64_t ticks() const;
    /// How often each region of the code has been entered, by all jobs.
    [[nodiscard]] std::vector<std::uint64_t> total_counters() const;
};

}  // namespace rondo::detail::hunt
