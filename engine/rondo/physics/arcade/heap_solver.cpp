#include <algorithm>
#include <bit>

#include <rondo/physics/arcade/heap_solver.hpp>

#define RONDO_KERNELS "rondo/physics/arcade/heap_kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

namespace rondo::detail {

void HeapRows::resize(std::size_t count) {
    const auto each = [count](auto&... arrays) { (arrays.resize(count), ...); };
    each(contacts, grips, sources, impulses, older_impulses, across, older_across);
}

void HeapSolver::begin(std::size_t count, std::span<const std::uint32_t> chosen, float dt, bool rough) {
    bodies_.resize(count / 4 + 1);
    used_.clear();
    for (const std::uint32_t number : chosen) {
        if (used_.empty() || used_.back() != number / 4) used_.push_back(number / 4);
    }
    bodies_[0] = {};
    for (const std::uint32_t four : used_) bodies_[four] = {};
    taken_.resize(count);
    older_bodies_.resize(used_.size());
    chosen_ = chosen;
    dt_ = dt;
    rough_ = rough;
    constraints_.assign(1, nullptr);
    runs_.clear();
    grain_rows_ = 0;
}

// `each_contact` calls its argument with the two bodies and the source of each of `count` contacts.
void HeapSolver::colour(std::size_t count, auto&& each_contact) {
    // A body has one contact at most of any colour but the last.
    room_ = std::min(count, chosen_.size() / 2);
    coloured_.resize(std::max(coloured_.size(), room_ * (colours - 1) + count));
    std::array<std::uint32_t*, colours> ends;
    for (std::size_t i = 0; i < colours; ++i) ends[i] = coloured_.data() + i * room_;
    each_contact([&ends, taken = taken_.data()](std::uint32_t a, std::uint32_t b, std::uint32_t source) {
        const std::uint32_t of_a = taken[a];
        const std::uint32_t of_b = taken[b];
        const std::uint32_t free = ~(of_a | of_b) | 1U << (colours - 1);
        const std::uint32_t bit = free & (0 - free);
        taken[a] = of_a | bit;
        taken[b] = of_b | bit;
        *ends[std::countr_zero(free)]++ = source;
    });
    for (std::size_t i = 0; i < colours; ++i)
        counts_[i] = static_cast<std::uint32_t>(ends[i] - (coloured_.data() + i * room_));
}

// Gives rows to the contacts that have been coloured. A lane that is left over has source 0.
std::span<const HeapSolver::RowRun> HeapSolver::lay_out() {
    const std::size_t first_run = runs_.size();
    std::uint32_t row = runs_.empty() ? 0 : runs_.back().end;
    for (std::size_t colour = 0; colour < colours; ++colour) {
        if (counts_[colour] == 0) continue;
        const std::uint32_t end = row + (counts_[colour] + most_lanes - 1) / most_lanes;
        runs_.push_back({row, end, colour == colours - 1});
        if (rows_.contacts.size() < end) rows_.resize(end);
        const std::uint32_t* source = &coloured_[colour * room_];
        const std::uint32_t* const last = source + counts_[colour];
        for (; row + 1 < end; source += most_lanes)
            std::memcpy(rows_.sources[row++].index.data(), source, sizeof *source * most_lanes);
        rows_.sources[row].index = {};
        std::copy(source, last, rows_.sources[row++].index.begin());
    }
    return std::span(runs_).subspan(first_run);
}

void HeapSolver::warm_start(RowRun run) {
    const auto apply = run.in_turn ? lanes1::warm_start_rows : RONDO_WIDEST(warm_start_rows);
    apply(rows_, run.begin, run.end, bodies_[0].data(), rough_);
}

void HeapSolver::add(const Grains& grains, std::span<const PairRun> runs) {
    std::size_t count = 0;
    for (const auto [begin, end] : runs) count += end - begin;
    colour(count, [runs, pairs = grains.pairs.data()](auto&& add_one) {
        for (const auto [begin, end] : runs) {
            for (std::uint32_t i = begin; i < end; ++i) add_one(pairs[i].a, pairs[i].b, i);
        }
    });
    for (const std::uint32_t number : chosen_) taken_[number] = 0;
    for (const RowRun& run : lay_out()) {
        // A few at a time, while they are in the cache.
        constexpr std::uint32_t few = 8;
        for (std::uint32_t begin = run.begin; begin < run.end; begin += few) {
            const RowRun some{begin, std::min(begin + few, run.end), run.in_turn};
            RONDO_WIDEST(fill_grain_rows)(rows_, some.begin, some.end, grains, dt_, rough_);
            warm_start(some);
        }
        grain_rows_ = run.end;
    }
}

void HeapSolver::add(std::span<const Constraint> constraints) {
    const auto first = static_cast<std::uint32_t>(constraints_.size());
    colour(constraints.size(), [&](auto&& add_one) {
        for (const Constraint& c : constraints) {
            add_one(c.a, c.b, static_cast<std::uint32_t>(constraints_.size()));
            constraints_.push_back(c.constraint);
        }
    });
    for (const Constraint& c : constraints) taken_[c.a] = taken_[c.b] = 0;

    for (const RowRun& run : lay_out()) {
        for (std::uint32_t r = run.begin; r < run.end; ++r) {
            HeapRows::Contacts& row = rows_.contacts[r] = {};
            rows_.impulses[r] = {};
            rows_.across[r] = {};
            rows_.grips[r] = {};
            for (int i = 0; i < most_lanes && rows_.sources[r].index[i] != 0; ++i) {
                const auto [c, motion_a, motion_b, a, b] = constraints[rows_.sources[r].index[i] - first];
                const float inverse = motion_a->inverse_mass + motion_b->inverse_mass;
                row.a[i] = a;
                row.b[i] = b;
                row.normal_x[i] = c->normal.x;
                row.normal_y[i] = c->normal.y;
                row.share_a[i] = motion_a->inverse_mass * c->mass;
                row.share_b[i] = motion_b->inverse_mass * c->mass;
                row.least_speed[i] = c->least_speed;
                row.least_drift[i] = -c->gap / dt_;
                rows_.impulses[r].along[i] = rows_.impulses[r].push[i] = c->support.x * inverse;
                rows_.across[r][i] = c->friction > 0 ? c->support.y * inverse : 0;
                rows_.grips[r].friction[i] = c->friction;
                rows_.grips[r].bounced[i] = c->bounced * inverse;
            }
        }
        warm_start(run);
    }
}

HeapSolver::Residual HeapSolver::solve(Grains& grains, int most_passes) {
    // A load that changes slowly shows little in any one contact, and must be followed all the same.
    constexpr int least_passes = 6;
    // With more, contacts that stick and slip by turns keep each other going.
    const float most_momentum = rough_ ? 0.8f : 0.9f;
    Residual residual;
    for (int pass = 0; pass < most_passes; ++pass) {
        const auto done = static_cast<float>(pass);
        const float momentum = lesser(done / (done + 0.8f), most_momentum);
        RONDO_WIDEST(carry_on)(bodies_.data(), used_, older_bodies_.data(), momentum);
        residual = {};
        for (const auto [begin, end, in_turn] : runs_) {
            const auto solve_rows = in_turn ? lanes1::solve_heap_rows : RONDO_WIDEST(solve_heap_rows);
            solve_rows(rows_, begin, end, bodies_[0].data(), momentum, rough_, residual);
        }
        rows_.impulses.swap(rows_.older_impulses);
        if (rough_) rows_.across.swap(rows_.older_across);
        if (pass + 1 >= least_passes && residual.restless <= runs_.back().end * most_lanes / 64) break;
    }

    RONDO_WIDEST(record_grain_rows)(rows_, 0, grain_rows_, grains.pairs.data(), rough_);
    for (std::uint32_t r = grain_rows_; r < runs_.back().end; ++r) {
        for (int i = 0; i < most_lanes && rows_.sources[r].index[i] != 0; ++i) {
            ContactConstraint& c = *constraints_[rows_.sources[r].index[i]];
            c.support = Vec2{rows_.impulses[r].along[i], rows_.across[r][i]} * c.mass;
            c.pushed = rows_.impulses[r].push[i] * c.mass * dt_;
            if (rows_.contacts[r].share_a[i] == 0 || rows_.contacts[r].share_b[i] == 0)
                residual.load += (rows_.impulses[r].push[i] - rows_.older_impulses[r].push[i]) * c.mass;
        }
    }
    return residual;
}

}  // namespace rondo::detail
