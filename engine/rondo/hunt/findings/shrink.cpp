#include <algorithm>

#include <rondo/hunt/findings/edits.hpp>
#include <rondo/hunt/findings/retrace.hpp>
#include <rondo/hunt/findings/shrink.hpp>

namespace rondo::detail::hunt {
namespace {

class Shrinker {
public:
    Shrinker(const Target& target, Trials& trials, FailingRun known, const std::vector<FieldHistory>& histories)
        : target_(target), trials_(trials), histories_(histories), best_(std::move(known)) {
        drop_idle_lines(best_.run);
    }

    FailingRun shrink() {
        drop_controls();
        drop_stretches(std::max<std::size_t>(lines() / 4, 8));
        for (std::size_t before = SIZE_MAX; lines() < before && lines() > 0;) {
            before = lines();
            find_other_way();
            drop_controls();
            drop_stretches(1);
            merge_lines();
            if (lines() == before) drop_and_retime();
            if (lines() == before) drop_pairs();
            if (lines() == before) drop_laps();
        }
        polish();
        // Last of all, so that the script also fails with the seed that the hunt was given.
        if (run().start.seed != 0 && !target_.game.seed) {
            sweep(1, 1, [&](std::size_t index, std::size_t) -> std::optional<Run> {
                if (index > 0 || run().start.seed == 0) return {};
                return Run{{0, run().start.save, run().start.tick}, run().lines, run().last_tick};
            });
        }
        return std::move(best_);
    }

private:
    [[nodiscard]] const Run& run() const { return best_.run; }
    [[nodiscard]] std::size_t lines() const { return run().lines.size(); }

    void take(FailingRun better) {
        best_ = std::move(better);
        drop_idle_lines(best_.run);
    }

    // Tries each form of an edit at every `stride`th line and at the end, and again at the same place if one works.
    void sweep(std::size_t stride, std::size_t forms, const auto& edit) {
        const Trials::Variant variant = [&](std::size_t number) {
            return edit(number / forms * stride, number % forms);
        };
        for (std::size_t next = 0;; next -= next % forms) {
            std::optional<FailingRun> better =
                trials_.first_failing(best_, variant, next, (lines() / stride + 1) * forms);
            if (!better) return;
            if (better->run.lines == run().lines && better->run.start == run().start &&
                better->run.last_tick >= run().last_tick)
                next += forms;
            else
                take(*std::move(better));
        }
    }
    void sweep_lines(std::size_t forms, const auto& edit) {
        sweep(1, forms, [&](std::size_t index, std::size_t form) {
            return index < lines() ? edit(index, form) : std::optional<Run>();
        });
    }

    void drop_controls() {
        sweep_lines(1, [&](std::size_t index, std::size_t) { return without_control(run(), index); });
    }

    // A detour may begin at any line, so in a short run each length is tried at each.
    void drop_stretches(std::size_t shortest) {
        constexpr std::size_t short_run = 120;
        constexpr std::size_t longest_detour = 10;
        for (std::size_t count = lines(); count >= shortest && count > 0;) {
            const bool is_thorough = count <= longest_detour && lines() <= short_run;
            sweep(is_thorough ? 1 : std::max<std::size_t>(count / 2, 1), cuts, [&](std::size_t index, std::size_t cut) {
                return without_lines(run(), index, count, static_cast<Cut>(cuts - 1 - cut));
            });
            count = is_thorough ? count - 1 : std::max(count / 2, count > longest_detour ? longest_detour : 0);
        }
    }

    void merge_lines() {
        sweep_lines(2, [&](std::size_t index, std::size_t later) { return merged(run(), index, later == 1); });
    }

    // What a line held up, the one before it may make good by lasting longer or less long.
    void drop_and_retime() {
        static constexpr std::array<std::int64_t, 12> shifts{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 96};
        sweep_lines(2 * shifts.size(), [&](std::size_t index, std::size_t form) {
            const std::size_t count = 1 + form / shifts.size();
            const std::optional<Run> cut = without_lines(run(), index, count, Cut::with_time);
            return cut ? shifted(*cut, index, shifts[form % shifts.size()]) : cut;
        });
    }

    // One line may only undo another, some way on.
    void drop_pairs() {
        constexpr std::size_t furthest = 24;
        constexpr std::uint64_t most_ticks = 600'000;
        if (lines() * furthest * (run().last_tick - run().start.tick) > most_ticks) return;
        sweep_lines(furthest, [&](std::size_t index, std::size_t apart) {
            const std::optional<Run> one = without_lines(run(), index + apart + 2, 1, Cut::lines_alone);
            return one ? without_lines(*one, index, 1, Cut::lines_alone) : one;
        });
    }

    // A run may go round a menu several times, and do a little on each lap. Once all of it is done on the first, the
    // other laps can go.
    void drop_laps() {
        constexpr std::uint64_t most_ticks = 4'000'000;
        if (lines() * lines() * (run().last_tick - run().start.tick) > most_ticks) return;
        FailingRun before = best_;
        for (std::size_t index = 1; index < lines(); ++index) {
            std::size_t to = 0;
            const Trials::Variant variant = [&](std::size_t place) { return moved_sooner(run(), index, place); };
            if (std::optional<FailingRun> other = trials_.first_failing(best_, variant, to, index - 1))
                take(*std::move(other));
        }
        drop_stretches(1);
        if (lines() >= before.run.lines.size()) best_ = std::move(before);
    }

    void find_other_way() {
        const auto is_anothers = [&](const ScriptLine& line) { return line.player != run().lines[0].player; };
        for (const Likeness likeness : {Likeness::two_places, Likeness::place, Likeness::whole}) {
            if (likeness == Likeness::two_places && std::ranges::none_of(run().lines, is_anothers)) continue;
            std::optional<FailingRun> other = retrace(target_, trials_, best_, histories_, likeness);
            if (!other || other->run.lines.size() >= lines()) continue;
            // Its process has played many other runs, so it is tried once more by itself.
            std::size_t next = 0;
            other = trials_.first_failing(best_, [&](std::size_t) { return other->run; }, next, 1);
            if (other) return take(*std::move(other));
        }
    }

    void polish() {
        sweep_lines(plainer_forms, [&](std::size_t index, std::size_t form) { return plainer(run(), index, form); });
        // No two lines are brought to one tick, where their order would be hard to see.
        sweep(1, 3, [&](std::size_t index, std::size_t form) -> std::optional<Run> {
            const std::int64_t spare = gap_before(run(), index) - (index > 0 && index < lines() ? 1 : 0);
            const std::int64_t saved = std::array{spare, spare / 2, spare / 4}[form];
            return saved > 0 ? shifted(run(), index, -saved) : std::nullopt;
        });
        sweep_lines(cuts, [&](std::size_t index, std::size_t cut) {
            return without_lines(run(), index, 1, static_cast<Cut>(cut));
        });
    }

    const Target& target_;
    Trials& trials_;
    const std::vector<FieldHistory>& histories_;
    FailingRun best_;
};

}  // namespace

FailingRun shrink(const Target& target, Trials& trials, FailingRun known, const std::vector<FieldHistory>& histories) {
    return Shrinker(target, trials, std::move(known), histories).shrink();
}

}  // namespace rondo::detail::hunt
