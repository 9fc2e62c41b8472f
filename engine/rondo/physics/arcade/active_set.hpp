#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/math/vec2.hpp>

namespace rondo::detail {

/// Solves an island's constraints all at once, by conjugate gradients on those that bear a load. Sequential impulses
/// need as many passes as one body is times heavier than the one that it presses on, and this needs hardly more for
/// that. It works on velocities or on shifts alike, and keeps only scratch memory between calls.
class ActiveSetSolver {
public:
    /// One direction of one contact. An impulse along `axis` goes to `a`, and its opposite to `b`.
    struct Row {
        std::uint32_t a;
        std::uint32_t b;
        Vec2 axis;
        double error;  ///< How much faster, or further, `a` should move from `b`.
        double least;  ///< The bounds of `impulse`, which lie on either side of 0.
        double most;
        double impulse = 0;  ///< The result.
    };

    /// Empties it. Body 0 stands for all that cannot be pushed.
    void clear();
    /// Bodies are numbered from 1, as they are added.
    void add_body(float inverse_mass) { bodies_.push_back({inverse_mass}); }
    void add_row(const Row& row) { rows_.push_back(row); }

    /// Brings each error within `tolerance`, unless its impulse is at a bound. False if nothing can, as in a crush, or
    /// if that takes more than `most_passes` over the rows; the results are then of no use.
    bool solve(double tolerance, int most_passes);

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    /// What the impulses add to a body.
    [[nodiscard]] Vec2 change(std::uint32_t body) const;

private:
    struct Point {
        double inverse_mass;
        double x = 0;
        double y = 0;
    };
    struct Unknown {
        double scale;  // the row's effective mass, which is the preconditioner
        bool free;     // or else held at a bound
        double residual = 0;
        double direction = 0;
        double response = 0;
    };

    void apply(auto impulse_of);
    [[nodiscard]] double relative(const Row& row) const;
    void find_residuals();
    bool solve_free_rows(double tolerance, int& passes_left);
    bool pivot(double tolerance);

    std::vector<Point> bodies_;
    std::vector<Row> rows_;
    std::vector<Unknown> unknowns_;  // by row
    double compliance_ = 0;
};

}  // namespace rondo::detail
