#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/physics/arcade/contacts.hpp>
#include <rondo/physics/arcade/solver.hpp>
#include <rondo/physics/arcade/sweeper.hpp>

namespace rondo {
namespace detail {

struct Workspace {
    BodyTable table;
    PairFinder finder;
    Sweeper sweeper;
    Solver solver;
    std::vector<PairKey> pairs;
    std::vector<BodyContact> before;  // last tick's
    std::vector<BodyContact> latest;  // the last sub-step's
    std::vector<BodyContact> found;
    std::vector<BodyContact> merged;
};

StepScratch::StepScratch() noexcept = default;
StepScratch::StepScratch(const StepScratch&) noexcept {}
StepScratch::StepScratch(StepScratch&&) noexcept = default;
StepScratch& StepScratch::operator=(StepScratch&&) noexcept = default;
StepScratch::~StepScratch() = default;

Workspace& StepScratch::get() {
    if (!workspace_) workspace_ = std::make_unique<Workspace>();
    return *workspace_;
}

namespace {

constexpr float most_sub_steps = 64;
constexpr int most_iterations = 4096;

void restore_order(std::vector<BodyContact>& contacts) {
    for (BodyContact& contact : contacts) {
        if (contact.b < contact.a) contact = reversed(contact);
    }
    const auto order = [](const BodyContact& x, const BodyContact& y) { return comes_before(x, y); };
    if (!std::is_sorted(contacts.begin(), contacts.end(), order)) detail::compact_sort(contacts, order);
}

// Adds a sub-step's contacts to the tick's. A pair is reported as it first met, with all its impulses.
void merge(std::span<const BodyContact> found, int part, int parts, std::vector<BodyContact>& tick,
           std::vector<BodyContact>& spare) {
    spare.clear();
    for (BodyContact& contact : tick) contact.support = {};
    auto old = tick.begin();
    for (BodyContact contact : found) {
        while (old != tick.end() && comes_before(*old, contact)) spare.push_back(*old++);
        if (old != tick.end() && same_pair(*old, contact)) {
            old->impulse += contact.impulse;
            old->support = contact.support;
            contact = *old++;
        } else if (contact.time < 1) {
            contact.time = (static_cast<float>(part) + contact.time) / static_cast<float>(parts);
        }
        spare.emplace_back(contact).phase = ContactPhase::begin;
    }
    spare.insert(spare.end(), old, tick.end());
    tick.swap(spare);
}

void mark_phases(std::span<const BodyContact> before, std::vector<BodyContact>& contacts) {
    const std::size_t touching = contacts.size();
    std::size_t i = 0;
    for (const BodyContact& old : before) {
        prefetch_after(&old);
        while (i < touching && !same_pair(contacts[i], old) && comes_before(contacts[i], old)) ++i;
        if (i < touching && same_pair(contacts[i], old)) {
            prefetch_after(&contacts[i]);
            contacts[i++].phase = ContactPhase::stay;
        } else {
            contacts.emplace_back(old).phase = ContactPhase::end;
            prefetch_after(&contacts.back());
        }
    }
}

void report_invalid(std::span<const BodyId> invalid, std::span<const BodyId> known, const BodyGroups& groups) {
    constexpr int most_lines = 8;
    int lines = 0;
    for (const BodyId id : invalid) {
        if (std::binary_search(known.begin(), known.end(), id) || ++lines > most_lines) continue;
        const Body& body = *groups.find(id).body;
        log_line(
            "warning: body {} of group {}, at ({}, {}) with velocity ({}, {}), is left out of physics; make its "
            "numbers "
            "finite and within 500 million, its mass above 0, and its size, restitution, friction and drag 0 or more",
            id.index, id.group, body.pos.x, body.pos.y, body.vel.x, body.vel.y);
    }
    if (lines > most_lines) log_line("warning: so are {} more; Contacts::invalid() lists them", lines - most_lines);
}

}  // namespace
}  // namespace detail

bool ContactOptions::well_formed() const {
    return detail::in_world(gravity) && iterations > 0 && sub_steps >= 1 && sub_steps <= 64;
}

void Contacts::advance(const Step& time, const detail::BodyGroups& groups, detail::FixedPieces* solids,
                       detail::RigidPartner* rigid) {
    using namespace detail;
    RONDO_ASSERT(time.count != tick_ || time.count != scratch_.stepped || time.count == 0,
                 "step() ran twice in one tick; call it once with all groups, or add 1 to the count of your own Step");
    RONDO_ASSERT(time.dt >= 0 && time.dt < 1e6f, "step() cannot take a dt of {} s; give it 0 or more", time.dt);
    RONDO_ASSERT(options.well_formed(),
                 "ContactOptions needs a finite gravity, at least one iteration, and from 1 to 64 sub_steps");
    tick_ = scratch_.stepped = time.count;

    Workspace& work = scratch_.get();
    work.before.swap(pairs_);
    while (!work.before.empty() && work.before.back().phase == ContactPhase::end) work.before.pop_back();
    work.table.gather(groups, solids);

    const int parts = time.time_scale > 1 ? static_cast<int>(std::ceil(lesser(time.time_scale, most_sub_steps))) : 1;
    const float dt = time.dt / static_cast<float>(parts);
    const SolverSettings settings{dt, options.gravity * dt, options.gravity.length() * dt,
                                  std::min(options.iterations, most_iterations)};
    if (parts > 1) pairs_.clear();
    for (int part = 0; part < parts; ++part) {
        const auto stops = rigid ? rigid->lead(part, parts, work.before) : std::span<const PathStop>();
        work.table.move(time, part, parts, options.gravity);
        if (part == 0 && work.table.follow_index_changes(work.before)) restore_order(work.before);

        work.pairs.clear();
        work.table.pair_tiles(work.pairs);
        work.finder.complete(work.table.proxies(), work.table.sizes(), work.pairs);
        const std::span<const Manifold> swept = work.sweeper.run(work.table, work.pairs, stops, settings);
        work.solver.run(work.table, work.pairs, swept, part == 0 ? work.before : work.latest, settings,
                        parts == 1 ? pairs_ : work.found);
        for (const auto [number, from] : work.solver.large_corrections())
            work.sweeper.sweep_correction(work.table, work.finder, number, from, settings);
        if (rigid) rigid->send_guests_home();
        if (parts == 1) break;
        merge(work.found, part, parts, pairs_, work.merged);
        work.latest.swap(work.found);
    }
    if (const Grains& grains = work.solver.grains(); parts == 1 && grains.any_pairs()) {
        grains.finish_phases(work.before, pairs_);
    } else {
        mark_phases(work.before, pairs_);
    }

    report_invalid(work.table.invalid(), invalid_, groups);
    invalid_.assign(work.table.invalid().begin(), work.table.invalid().end());
}

}  // namespace rondo
