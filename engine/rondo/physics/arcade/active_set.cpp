#include <algorithm>
#include <cmath>
#include <utility>

#include <rondo/physics/arcade/active_set.hpp>

namespace rondo::detail {

void ActiveSetSolver::clear() {
    bodies_.assign(1, {0});
    rows_.clear();
}

Vec2 ActiveSetSolver::change(std::uint32_t body) const {
    return {static_cast<float>(bodies_[body].x), static_cast<float>(bodies_[body].y)};
}

// Sets each body's change to what these impulses would make it.
void ActiveSetSolver::apply(auto impulse_of) {
    for (Point& body : bodies_) body.x = body.y = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        for (const auto& [number, impulse] : {std::pair{row.a, impulse_of(i)}, {row.b, -impulse_of(i)}}) {
            Point& body = bodies_[number];
            body.x += row.axis.x * impulse * body.inverse_mass;
            body.y += row.axis.y * impulse * body.inverse_mass;
        }
    }
}

double ActiveSetSolver::relative(const Row& row) const {
    return (bodies_[row.a].x - bodies_[row.b].x) * row.axis.x + (bodies_[row.a].y - bodies_[row.b].y) * row.axis.y;
}

void ActiveSetSolver::find_residuals() {
    apply([&](std::size_t i) { return rows_[i].impulse; });
    for (std::size_t i = 0; i < rows_.size(); ++i)
        unknowns_[i].residual = rows_[i].error - relative(rows_[i]) - compliance_ * rows_[i].impulse;
}

// Conjugate gradients, heedless of the bounds. Says whether they converged.
bool ActiveSetSolver::solve_free_rows(double tolerance, int& passes_left) {
    for (double last_norm = 0; passes_left > 0; --passes_left) {
        double norm = 0;
        double worst = 0;
        for (const Unknown& unknown : unknowns_) {
            if (!unknown.free) continue;
            norm += unknown.residual * unknown.residual * unknown.scale;
            worst = std::max(worst, std::fabs(unknown.residual));
        }
        if (worst <= tolerance) return true;

        const double kept = last_norm > 0 ? norm / last_norm : 0;
        last_norm = norm;
        for (Unknown& unknown : unknowns_)
            unknown.direction = unknown.free ? unknown.residual * unknown.scale + kept * unknown.direction : 0;
        apply([&](std::size_t i) { return unknowns_[i].direction; });
        double curvature = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            Unknown& unknown = unknowns_[i];
            unknown.response = relative(rows_[i]) + compliance_ * unknown.direction;
            curvature += unknown.direction * unknown.response;
        }
        if (!(curvature > 0)) return false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            rows_[i].impulse += norm / curvature * unknowns_[i].direction;
            unknowns_[i].residual -= norm / curvature * unknowns_[i].response;
        }
    }
    return false;
}

// Holds each row that has passed a bound at it, and frees each that wants to leave one. Says whether there were any.
bool ActiveSetSolver::pivot(double tolerance) {
    bool any = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        Unknown& unknown = unknowns_[i];
        const bool free = unknown.free ? row.impulse >= row.least && row.impulse <= row.most
                                       : (unknown.residual > tolerance && row.impulse < row.most) ||
                                             (unknown.residual < -tolerance && row.impulse > row.least);
        any |= free != unknown.free;
        unknown.free = free;
        row.impulse = std::clamp(row.impulse, row.least, row.most);
    }
    return any;
}

bool ActiveSetSolver::solve(double tolerance, int most_passes) {
    // Rows may repeat or contradict each other, as two floor tiles do. A little softness gives them one answer anyway.
    constexpr double softness = 1e-6;
    compliance_ = softness * std::ranges::min(std::span(bodies_).subspan(1), {}, &Point::inverse_mass).inverse_mass;
    unknowns_.clear();
    for (const Row& row : rows_) {
        unknowns_.push_back({.scale = 1 / (bodies_[row.a].inverse_mass + bodies_[row.b].inverse_mass),
                             .free = row.least < 0 && row.most > 0});
    }

    find_residuals();
    pivot(tolerance);
    do {
        find_residuals();
        if (!solve_free_rows(tolerance / 2, --most_passes)) return false;
        find_residuals();
    } while (pivot(tolerance));

    // Where the softness has taken up an error, the rows had no answer.
    return std::ranges::all_of(rows_,
                               [&](const Row& row) { return compliance_ * std::fabs(row.impulse) <= 8 * tolerance; });
}

}  // namespace rondo::detail
