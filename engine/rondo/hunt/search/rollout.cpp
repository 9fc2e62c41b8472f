#include <algorithm>
#include <cmath>

#include <rondo/hunt/play/checks.hpp>
#include <rondo/hunt/search/rollout.hpp>
#include <rondo/run/world_difference.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail::hunt {
namespace {

constexpr std::uint64_t deepest_tick = 108'000;  // half an hour from a start; the way back to a state must stay short
constexpr std::uint64_t most_ticks_unseen = 8;
constexpr std::int64_t most_credit = 20'000;

// How many ticks of a small game one of this game's is worth, by a measure that no clock enters.
std::int64_t weight_of(const Readings& readings) { return 1 + static_cast<std::int64_t>(readings.visits / 150); }

}  // namespace

Rollouts::Rollouts(Search& search, Round& round, std::size_t job, RandomPlayer& player, Rng& rng)
    : search_(search),
      round_(round),
      job_(search.jobs[job]),
      player_(player),
      rng_(rng),
      snapshots_(target_, round.archive, job_.witness, target_.job_memory / 2),
      code_(round.code_seen.all(), search.counters.all().subspan(job * platform::region_counters().size(),
                                                                 platform::region_counters().size())) {}

void Rollouts::go_to(NodeId node) {
    job_.node = origin_ = node;
    job_.run_began = last_copy_ = round_.archive.tick(node);
    job_.witness.run.size = 0;
    job_.witness.twinned = false;
    job_.witness.begin(Phase::tick, job_.run_began);
    work_ += snapshots_.restore(node, play_) + 10;
    code_.pass_over();
    report_warnings(Phase::tick);
    finder_.begin(play_->game(), rng_.bits());
    job_.scene = finder_.readings().top;
    note_scenes();
}

void Rollouts::note_scenes() {
    for (std::size_t scene = 0; scene < search_.scenes_seen.size(); ++scene) {
        if (finder_.readings().roots[scene].instance != 0 && !search_.scenes_seen[scene])
            search_.scenes_seen[scene] = true;
    }
}

Rollouts::Yield Rollouts::play_at_random(Lines first) {
    lines_ = std::move(first);
    return run(lines_.empty() ? play_->ticks() : lines_.back().tick, true);
}

Rollouts::Yield Rollouts::play(Lines lines, std::uint64_t last_tick) {
    lines_ = std::move(lines);
    return run(last_tick, false);
}

Rollouts::Yield Rollouts::run(std::uint64_t last_tick, bool then_at_random) {
    yield_ = {};
    new_code_.reset();
    cells_.clear();
    code_.ties().clear();
    quiet_ = true;
    has_typed_ = play_->typist().has_value();
    compares_all_ = job_.comparisons < 100 || rng_.chance(0.05f);
    const std::uint64_t first_tick = play_->ticks();
    std::size_t done = 0;
    bool at_random = false;
    while (!play_->finished() && yield_.whole) {
        if (play_->ticks() >= last_tick) {
            if (!then_at_random || std::exchange(at_random, true)) break;
            last_tick = play_->ticks() + player_.begin(*play_, finder_.readings().top);
        }
        if (at_random && player_.wants_to_see() && job_.draw_credit > -most_credit / 20) show_screen();
        if (at_random) player_.add_lines(*play_, lines_);
        const auto rest = std::span<const ScriptLine>(lines_).subspan(done);
        const auto due = rest.first(rest.size() - lines_after(play_->ticks() + 1, rest).size());
        done += due.size();

        // What the last input has led to is looked at before the next comes.
        const Readings& seen = finder_.readings();
        const std::uint64_t stack = seen.stack;
        const std::uint64_t instance = seen.roots[seen.top].instance;
        const auto unseen = static_cast<std::int64_t>(play_->ticks() - seen.tick);
        if (!due.empty() && unseen >= std::min<std::int64_t>(weight_of(seen), 5)) look();
        const std::uint32_t scenes_made = play_->world().state().record.scenes_made;
        const int depth = play_->game().depth();
        yield_.whole = tick(due);
        const bool must_look = !cells_.empty() || play_->game().depth() != depth ||
                               play_->world().state().record.scenes_made != scenes_made ||
                               play_->ticks() == last_tick || play_->ticks() - seen.tick >= most_ticks_unseen;
        if (yield_.whole && must_look) look();
        if (at_random && seen.stack != stack) player_.take_up(*play_, seen.top);
        // A scene that has begun again, as after a death, is nearly always back on old ground.
        const bool is_set_back =
            seen.stack == stack && seen.roots[seen.top].instance != instance && yield_.last_news != job_.node;
        if (at_random && is_set_back && rng_.chance(0.8f)) break;
    }
    const std::uint64_t ticks = std::max<std::uint64_t>(play_->ticks() - first_tick, 1);
    job_.ticks += ticks;
    work_ += ticks;
    job_.twin_credit = std::min(job_.twin_credit + static_cast<std::int64_t>(ticks), most_credit);
    if (!then_at_random) yield_.hash += play_->hash();
    if (weight_of(finder_.readings()) > 1) report_nan();
    if (search_.options.measure) measure();
    if (yield_.whole || play_->finished()) check_afterwards();
    return yield_;
}

bool Rollouts::tick(std::span<const ScriptLine> lines) {
    for (const ScriptLine& line : lines) job_.witness.run.add(line);
    if (!lines.empty()) job_.scene = finder_.readings().top;
    quiet_ &= lines.empty();
    has_typed_ |= std::ranges::contains(lines, Verb::type, &ScriptLine::verb);
    const auto add_word = [&](std::string_view word) { search_.controls.add_word(word); };
    const Callback<std::string_view> on_text(add_word);
    if (compares_all_ || has_typed_ || (!lines.empty() && rng_.chance(0.3f)))
        code_.watch_comparisons(!lines.empty() || rng_.chance(0.05f), has_typed_ ? &on_text : nullptr);
    const Expected<> ticked = play_->tick(lines);
    if (const std::size_t made = code_.comparisons(); made > 0)
        job_.comparisons += (static_cast<float>(made) - job_.comparisons) / 64;
    const std::uint64_t code_before = code_.digest();
    code_.take(
        rng_.chance(lines.empty() ? 0.005f : 0.05f) ? CodeWatch::Wanted::best_counts : CodeWatch::Wanted::new_counts,
        cells_);
    yield_.hash += code_.digest() - code_before;
    if (!ticked) {
        report(twin_symptom(job_.witness.tick, ticked.error()));
    } else if (target_.goal && distance_to_goal(target_, play_->game(), values_) == 0) {
        report(Symptom::of(FaultKind::reached, play_->ticks(), "", ""));
    }
    return ticked && !play_->finished();
}

void Rollouts::look() {
    const std::uint64_t ticks = play_->ticks() - finder_.readings().tick;
    report_warnings(Phase::tick);
    finder_.look(play_->game(), std::exchange(quiet_, true), cells_);
    const Readings& readings = finder_.readings();
    note_scenes();
    add_guides();
    // The way up may begin with steps that bring it no nearer, so a level has many states.
    for (Cell& cell : cells_) {
        if (cell.novelty != Novelty::guide) cell.scene = readings.top;
        if (cell.novelty == Novelty::near || cell.novelty == Novelty::guide) cell.value = finder_.outline().whole;
    }
    // One for each way that things lie, so that states in which the player only walks about do not crowd them out.
    if (finder_.has_new_context()) {
        for (const Cell& tie : code_.ties())
            cells_.push_back({Novelty::tie, tie.group, tie.family, finder_.outline().context, readings.top});
    }
    code_.ties().clear();
    std::erase_if(cells_, [&](const Cell& cell) { return !round_.archive.wants(cell, readings.tick); });
    if (readings.tick > deepest_tick && readings.tick > deepest_tick + round_.archive.start_of(origin_).tick)
        cells_.clear();

    const auto has = [&](Novelty novelty) { return std::ranges::contains(cells_, novelty, &Cell::novelty); };
    job_.draw_credit = std::min(job_.draw_credit + static_cast<std::int64_t>(ticks) * weight_of(readings), most_credit);
    const std::int64_t least_credit = has(Novelty::value) ? -most_credit : cells_.empty() ? most_credit / 50 : 0;
    const bool draws = has(Novelty::code) || job_.draw_credit > least_credit;
    // In a large state it costs as much as all the rest, and a NaN seldom goes away.
    if (has(Novelty::code) || rng_.integer(1, static_cast<int>(weight_of(readings))) == 1) report_nan();
    if (has(Novelty::code)) new_code_ = readings.tick;
    keep_cells();
    if (draws) draw();
}

void Rollouts::add_guides() {
    const auto add = [&](std::size_t guide, double level) {
        HighMark& mark = round_.state->guides[guide];
        if (!mark.is_met_by(level) || mark.levels < 3) return;
        cells_.push_back({Novelty::guide, guide, std::bit_cast<std::uint64_t>(level)});
        // Its next step may be far off, as the next wave is, and some other count may lead there, as the kills do.
        for (const Cell& score : finder_.high_scores())
            cells_.push_back({Novelty::guide, fold(score.group, std::bit_cast<std::uint64_t>(level)), score.family});
    };
    if (const Reading& hint = finder_.readings().fields[target_.table.hint_field()]; hint.count > 0) add(0, hint.x);
    if (!target_.goal) return;
    // No input brings a backdrop or a paused scene any nearer.
    target_.types.list(play_->game(), values_);
    std::erase_if(values_, [](const StateValue& value) {
        return value.is_backdrop || (value.scene != nullptr && !value.scene->running);
    });
    add(1, -std::round(64 * target_.goal->distance(values_)));
}

void Rollouts::keep_cells() {
    constexpr std::uint64_t ticks_between_copies = 40;
    if (cells_.empty()) return;
    const std::uint64_t tick = play_->ticks();
    const std::optional<NodeId> node = round_.archive.add_node(job_.node, tick, job_.witness.run.bytes());
    if (!node) return cells_.clear();
    job_.node = *node;
    job_.witness.run.size = 0;
    for (const Cell& cell : cells_) {
        if (!round_.archive.keep(cell, *node)) continue;
        round_.state->last_news = search_.ticks();
        if (cell.novelty != Novelty::whole) yield_.last_news = *node;
        if (cell.novelty == Novelty::tie) yield_.last_tie = *node;
        if (cell.novelty != Novelty::value || cell.group >= search_.histories.size() || job_.samples[0].node == *node)
            continue;
        std::shift_right(job_.samples.begin(), job_.samples.end(), 1);
        job_.samples[0] = {*node, play_->hash()};
    }
    cells_.clear();
    if (yield_.last_news != *node || tick - last_copy_ < ticks_between_copies) return;
    snapshots_.keep(*node, *play_, tick - last_copy_);
    last_copy_ = tick;
    code_.pass_over();
}

void Rollouts::show_screen() {
    draw();
    player_.see(screen_);
}

void Rollouts::draw() {
    play_->draw(screen_);
    job_.draw_credit -= 40 + drawing_of(screen_).quads.size() / 3;
    code_.take(CodeWatch::Wanted::new_code, cells_);
    report_warnings(Phase::draw);
}

void Rollouts::report_warnings(Phase phase) {
    each_warning(*play_, phase, [&](const Symptom& symptom) { report(symptom); });
}

void Rollouts::report_nan() {
    if (const std::optional<Symptom> nan = find_nan_in(*play_)) report(*nan);
}

Run Rollouts::run_so_far() const {
    Run run = round_.archive.run_to(job_.node);
    unpack_lines(job_.witness.run.bytes(), run.lines);
    return run;
}

void Rollouts::report(const Symptom& symptom) {
    if (search_.sightings.knows(symptom)) return;
    Run run = run_so_far();
    run.end_at(symptom.tick);
    search_.sightings.add(symptom, run, std::min(job_.run_began, std::max<std::uint64_t>(symptom.tick, 1) - 1),
                          search_.histories.all());
}

// The game is not needed after this, so the checks may use it up.
void Rollouts::check_afterwards() {
    constexpr std::uint64_t small_state = 1 << 20;
    if (play_->finished()) {
        report_warnings(Phase::tick);
        draw();
    } else if (check_growth()) {
        return;
    } else if (!new_code_ && job_.twin_credit <= 0) {
        // To close a game often saves it, which costs the more the larger it is.
        if (rng_.integer(1, 4 * static_cast<int>(weight_of(finder_.readings()))) > 1) return;
    } else {
        const std::uint64_t size = measure_game(play_->world().state()).value_or(FlatSize()).whole;
        if (job_.twin_credit <= 0 && size > small_state) return;
        const std::uint64_t stored = size + history_size(play_->world().state());
        job_.twin_credit -= static_cast<std::int64_t>(24 * (play_->ticks() - job_.run_began + 100 + stored / 400));
        if (play_->can_be_copied() && !check_twin()) return;
    }
    play_->close();
    report_warnings(Phase::close);
}

// Plays the run again, and saves and loads the world on the way. Either kind of hidden state then leaves it different.
bool Rollouts::check_twin() {
    if (play_->ticks() <= job_.run_began) return false;
    const Playthrough first = *std::exchange(play_, {});
    const std::uint64_t length = first.ticks() - job_.run_began;
    work_ += snapshots_.restore(origin_, play_) + length;
    play_->run_to(new_code_ ? *new_code_ - 1 : job_.run_began + rng_.bits() % length, lines_);
    job_.witness.twinned = true;
    const InputFrame no_input;
    const Expected<> same = play_->store_and_restore().and_then([&] {
        play_->run_to(first.ticks(), lines_);
        return compare_twin({first.world(), no_input}, play_->world(), "a copy of it", hidden_state_remedy);
    });
    const Expected<> loads = same.and_then([&] { return Playthrough(first).store_and_restore(); });
    job_.witness.twinned = false;
    if (!loads) report(twin_symptom(first.ticks() + (same ? 1 : 0), loads.error()));
    return loads.has_value();
}

bool Rollouts::check_growth() {
    constexpr double least_size = 24;
    const std::vector<FieldTable::Field>& fields = target_.table.fields();
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const double size = finder_.readings().fields[field].x;
        FieldHistory& history = search_.histories[field];
        if (fields[field].kind != FieldTable::Field::Kind::size ||
            size < std::max(least_size, 1.5 * history.probed_size) || !history.alive)
            continue;
        history.probed_size = size;
        const std::uint64_t began = play_->ticks();
        if (const std::optional<Symptom> growth =
                find_growth(target_, *play_, run_so_far().lines, job_.witness, ticks_of_growth, fields[field].path)) {
            history.probed_size = HUGE_VAL;
            report(*growth);
        }
        report_warnings(Phase::tick);
        work_ += play_->ticks() - began;
        return true;
    }
    return false;
}

void Rollouts::measure() {
    const double began = platform::own_cpu_seconds();
    {
        std::optional<Playthrough> bare;
        snapshots_.restore(origin_, bare);
        const double ticks_began = platform::own_cpu_seconds();
        bare->run_to(play_->ticks(), lines_);
        job_.bare_seconds += platform::own_cpu_seconds() - ticks_began;
    }
    job_.measuring_seconds += platform::own_cpu_seconds() - began;
}

}  // namespace rondo::detail::hunt
