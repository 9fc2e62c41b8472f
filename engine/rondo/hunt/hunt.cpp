#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <thread>

#include <rondo/hunt/given_runs.hpp>
#include <rondo/hunt/hunt.hpp>
#include <rondo/hunt/play_script.hpp>
#include <rondo/hunt/progress.hpp>
#include <rondo/hunt/search/explorer.hpp>
#include <rondo/physics/parallel/workers.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/process/interrupt_handler.hpp>

namespace rondo::detail::hunt {
namespace {

constexpr std::uint64_t usual_seconds = 60;
constexpr int usual_memory = 2048;     // MiB
constexpr int least_job_memory = 256;  // MiB, with its share of the archive

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(15)); }

// Adds a run to the archive as a state every second, each with a cell, so that the search goes on from all of it.
void add_run(Archive& archive, const Run& run) {
    constexpr std::uint64_t ticks_apart = 60;
    std::optional<NodeId> node = archive.add_start(run.start);
    std::span<const ScriptLine> lines = run.lines;
    for (std::uint64_t tick = run.start.tick; node && tick < run.last_tick;) {
        tick = std::min(std::max(tick + ticks_apart, lines.empty() ? run.last_tick : lines[0].tick - 1), run.last_tick);
        ByteWriter packed;
        for (; !lines.empty() && lines[0].tick <= tick; lines = lines.subspan(1)) pack_line(lines[0], packed);
        node = archive.add_node(*node, tick, packed.view());
        if (node) archive.keep({Novelty::code, 0, 0, *node}, *node);
    }
}

class Supervisor {
public:
    Supervisor(Target& target, const HuntOptions& options) : target_(target), options_(options) {}

    Expected<int> run() {
        for (const std::string& path : options_.from) {
            auto runs = read_given_runs(path, target_, findings_.trials(), target_.game.seed.value_or(0));
            if (!runs) return fail(runs.error());
            std::ranges::move(*runs, std::back_inserter(given_));
        }
        const Expected<> writable = platform::write_file(options_.output + "/unreached.txt", {});
        const Expected<bool> starts = writable.and_then([&] { return check_first_tick(); });
        if (!starts) return fail(starts.error());
        for (std::uint64_t round = 0; *starts && !is_over(); ++round) {
            if (const Expected<> searched = search(round); !searched) return fail(searched.error());
        }
        if (*starts) progress_.show(cells_, true);
        const std::string figures = figures_line();
        finish_findings();
        if (const Expected<> listed =
                *starts ? progress_.list_unreached().and_then([&] { return progress_.list_fields(); }) : Expected<>();
            !listed)
            return fail(listed.error());
        progress_.list_findings();
        note_older_findings();
        const bool missed = target_.goal && !findings_.reached();
        if (findings_.dropped() > 0)
            progress_.say(format_text("note: {} more faults are not kept, since {} of their kind are",
                                      findings_.dropped(), Findings::most_of_a_kind));
        if (missed) progress_.say("did not reach " + options_.reach);
        if (missed && platform::file_exists(options_.output + "/reached"))
            progress_.say(
                format_text("note: {}/reached: is an earlier hunt's, and proves nothing of this one", options_.output));
        std::puts(figures.c_str());
        return missed || findings_.faults() > 0 ? 1 : 0;
    }

private:
    [[nodiscard]] Start first_start(std::uint64_t round) const {
        return {target_.game.seed.value_or(options_.seed + round)};
    }

    // A second Ctrl-C does not wait for the findings' recordings and pictures.
    bool is_interrupted() {
        if (!platform::InterruptHandler::take()) return interrupted_;
        if (std::exchange(interrupted_, true)) exit_with({"interrupted; each finding has its report and its script"});
        findings_.hurry();
        return true;
    }

    bool is_over() {
        return is_interrupted() || findings_.reached() || (options_.first && findings_.faults() > 0) ||
               (options_.seconds > 0 && progress_.seconds() >= static_cast<double>(options_.seconds)) ||
               (options_.ticks > 0 && search_.ticks() >= options_.ticks);
    }

    Expected<bool> check_first_tick() {
        std::optional<FailingRun> failing =
            findings_.trials().check({first_start(0), {}, 1}, {FaultKind::crash, Phase::draw}, 0);
        if (!failing) return true;
        progress_.say(format_text("error: the game fails {}, with no input, so there is nothing to search: {}",
                                  failing->fault.tick == 0 ? "as it loads, before its first tick" : "on its first tick",
                                  failing->fault.headline()));
        return findings_.add(*std::move(failing), true, {}).transform([](const Finding*) { return false; });
    }

    Expected<> search(std::uint64_t number) {
        Round round((static_cast<std::size_t>(options_.memory) << 20) / 4, target_.types.scenes(), search_.ticks());
        round.archive.add_start(first_start(number));
        for (const Run& run : given_) add_run(round.archive, run);
        std::vector<platform::Fork> jobs;
        jobs.reserve(search_.jobs.size());
        for (std::size_t job = 0; job < search_.jobs.size(); ++job)
            jobs.push_back(platform::Fork::start([&] { explore(search_, round, job); }));

        Expected<> outcome;
        while (outcome && !round.state->over && !is_over() && !jobs[0].wait(0)) {
            pause_briefly();
            outcome = take_sightings();
            findings_.keep_shrinking(shrinking_seconds);
            progress_.show(cells_ + round.archive.cells());
            platform::reap_children();
        }
        // A job ends itself at a limit of ticks, so that the search is the same each time.
        for (int waits = 0;
             options_.ticks > 0 && search_.ticks() >= options_.ticks && !round.state->over && waits < 200; ++waits)
            pause_briefly();
        round.state->over = true;
        for (platform::Fork& job : jobs) {
            while (!job.wait(100)) is_interrupted();
        }
        platform::reap_children();
        check_samples(round.archive);
        cells_ += round.archive.cells();
        hash_ = fold(hash_, round.archive.hash());
        return outcome.and_then([&] { return take_sightings(); });
    }

    // A static that has once passed some limit makes every run in a job's process come out alike, and unlike a fresh
    // one.
    void check_samples(const Archive& archive) {
        std::uint64_t ticks_left = 40'000;
        for (JobState& job : search_.jobs.all()) {
            for (const StateSample sample : std::exchange(job.samples, {})) {
                if (sample.node == 0 || interrupted_ || !findings_.all().empty()) continue;
                const Run run = archive.run_to(sample.node);
                if (run.last_tick - run.start.tick > ticks_left) continue;
                ticks_left -= run.last_tick - run.start.tick;
                Symptom symptom = Symptom::of(FaultKind::hidden_state, run.last_tick, "",
                                              "the game came out differently in a fresh process");
                symptom.twinned = true;
                const auto arrives = [&](Witness& witness) {
                    Playthrough play = target_.begin(run.start, witness);
                    play.run_to(run.last_tick, run.lines);
                    return play.hash() == sample.hash ? std::nullopt : std::optional(symptom);
                };
                if (findings_.trials().in_child(arrives, false))
                    search_.sightings.add(symptom, run, run.last_tick - 1, search_.histories.all());
            }
        }
    }

    Expected<> take_sightings() {
        while (std::optional<Sighting> sighting = search_.sightings.take()) {
            const bool is_goal = sighting->symptom.kind == FaultKind::reached;
            if (options_.first && findings_.faults() > 0 && !is_goal) continue;
            const double when = progress_.seconds();
            const Expected<const Finding*> added = findings_.add(*std::move(sighting));
            if (!added) return fail(added.error());
            *search_.has_long_ticks = findings_.has_long_ticks();
            if (*added == nullptr) continue;
            progress_.say(format_text("{:.1f} s: {}", when,
                                      is_goal ? "reached " + options_.reach : (*added)->failing.fault.headline()));
        }
        return {};
    }

    void finish_findings() {
        constexpr double seconds_in_all = 40;
        if (findings_.waiting() == 0) return;
        if (!interrupted_) progress_.say("shrinking; Ctrl-C keeps each script as it stands");
        const double each = std::min(shrinking_seconds, seconds_in_all / static_cast<double>(findings_.waiting()));
        while (!findings_.keep_shrinking(each)) {
            is_interrupted();
            pause_briefly();
        }
    }

    void note_older_findings() {
        std::size_t count = 0;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(options_.output, error); !error && entry != end(entry);
             entry.increment(error))
            count += platform::file_exists((entry->path() / "report.txt").string()) ? 1 : 0;
        if (count > findings_.all().size())
            progress_.say(format_text("note: {}: also has {} of an earlier hunt's findings", options_.output,
                                      count - findings_.all().size()));
    }

    [[nodiscard]] std::string figures_line() const {
        double cpu = platform::family_cpu_seconds() - cpu_before_;
        double bare = 0;
        std::uint64_t deaths = 0;
        for (const JobState& job : search_.jobs.all()) {
            cpu -= job.measuring_seconds;
            bare += job.bare_seconds;
            deaths += job.deaths;
        }
        return format_text("ticks={} states={} hash={:016x} faults={} deaths={} seconds={:.1f} cpu={:.2f}{}",
                           search_.ticks(), cells_, hash_, findings_.faults(), deaths, progress_.seconds(), cpu,
                           options_.measure ? format_text(" bare={:.2f}", bare) : "");
    }

    static constexpr double shrinking_seconds = 20;

    Target& target_;
    const HuntOptions& options_;
    Search search_{target_, options_};
    Findings findings_{target_, options_};
    Progress progress_{search_, findings_};
    platform::InterruptHandler interrupts_;
    double cpu_before_ = platform::family_cpu_seconds();  // the build's
    std::vector<Run> given_;
    std::size_t cells_ = 0;  // of the rounds that are over, as is the next
    std::uint64_t hash_ = 0;
    bool interrupted_ = false;
};

}  // namespace

int hunt(const HuntedGame& game, HuntOptions options) {
    if (options.seconds == 0 && options.ticks == 0) options.seconds = usual_seconds;
    const int most_jobs = options.memory > 0 ? std::max(options.memory / least_job_memory, 1) : INT32_MAX;
    if (options.jobs == 0) options.jobs = std::min(platform::usable_cores(), most_jobs);
    if (options.memory == 0) options.memory = std::max(usual_memory, 2 * least_job_memory * options.jobs);
    if (options.memory < least_job_memory * options.jobs) {
        log_line("error: each job needs {} MiB; lower --jobs, or raise --memory", least_job_memory);
        return 2;
    }
    set_physics_threads(1);  // each job has a core, and a fork has no threads

    Target target(game);
    target.supervisor = platform::adopt_spares();
    // A quarter is the archive's. A job's spare may come to have a copy of all its pages.
    target.job_memory =
        (static_cast<std::size_t>(options.memory) << 20) * 3 / 8 / static_cast<std::size_t>(options.jobs);
    if (!options.reach.empty()) {
        Expected<Condition> goal = Condition::parse(options.reach, target.types.all());
        if (!goal) {
            log_line("error: --reach: {}", goal.error().message);
            return 2;
        }
        target.goal = *std::move(goal);
    }
    const Expected<int> status =
        options.play.empty() ? Supervisor(target, options).run() : play_script(target, options);
    if (!status) log_line("error: {}", status.error().message);
    return status.value_or(1);
}

}  // namespace rondo::detail::hunt
