// These parts of `Island` hand a large one to `HeapSolver`.
#include <algorithm>
#include <utility>

#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {

// Solves velocities and positions, each from the support that the contacts have.
void Island::solve_as_heap(const SolverSettings& settings, Outcome& outcome) {
    bool rough = grains_->any_friction;
    for (const Link& link : links_) rough |= link.constraint.friction > 0;
    heap_.begin(members_.size(), part_.members, settings.dt, rough);
    for (const std::uint32_t i : part_.members) heap_.body(i) = {members_[i].motion.vel};
    heap_.add(*grains_, part_.runs);
    for (auto link = links_.begin(); link != links_.end();) {
        stage_.clear();
        for (const Anchor anchor = link->anchor; link != links_.end() && link->anchor == anchor; ++link)
            stage_.push_back(
                {&link->constraint, &members_[link->a].motion, &members_[link->b].motion, link->a, link->b});
        heap_.add(stage_);
    }

    // Weight builds up with depth, and a heap must carry it well enough to come to rest. A small one can afford more.
    const std::int64_t passes =
        std::int64_t{settings.iterations} * (is_held() && settings.fall_speed > 0 ? 3 : 1) +
        (is_held() && mass_ratio() > high_mass_ratio ? 1 << 17 : 1 << 14) / std::max(part_.constraints, 256U);
    const HeapSolver::Residual residual =
        heap_.solve(*grains_, static_cast<int>(std::min<std::int64_t>(passes, 1 << 30)));
    outcome.settled = residual.restless == 0;
    outcome.unparted = residual.drift * settings.dt;
    // As in `find_crush`, which is too dear to try on every heap.
    if (residual.load > 0 && outcome.unparted > resting_margin) {
        float effect = 0;
        heap_.each_last_move([&](std::uint32_t i, Vec2 change) {
            if (change != Vec2{} && members_[i].motion.inverse_mass > 0)
                effect += change.length() / members_[i].motion.inverse_mass;
        });
        outcome.jammed = residual.load > 2 * effect;
    }
    for (const std::uint32_t i : part_.members) {
        members_[i].motion.vel = heap_.body(i).vel;
        members_[i].motion.shift = heap_.body(i).drift * settings.dt;
    }
}

// Makes a link of each pair of grains, for the steps that only links have. A heap's have been solved already.
void Island::promote_grains(const SolverSettings& settings) {
    if (part_.runs.empty()) return;
    promoted_.clear();
    for (const auto [begin, end] : std::exchange(part_.runs, {})) {
        for (GrainPair& pair : std::span(grains_->pairs).subspan(begin, end - begin)) {
            const auto [support, a, b] = pair;
            const auto contact = static_cast<std::uint32_t>(contacts_->size());
            ContactConstraint c = grains_->promote(pair, *contacts_);
            if (is_heap_) {
                c.relax_overlap({grains_->motions[a].vel}, {grains_->motions[b].vel}, settings.dt,
                                HeapSolver::overlap_kept);
                c.pushed = support.x * settings.dt;
            }
            promoted_.push_back({c, a, b, contact, true, Anchor::none});
        }
    }
    promoted_.insert(promoted_.end(), links_.begin(), links_.end());
    links_ = promoted_;
}

}  // namespace rondo::detail
