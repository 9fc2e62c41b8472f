// The two constraints that all joints are made of. Each is aimed afresh whenever the bodies have moved.

// As in `SolverView::poses`.
[[gnu::always_inline]] inline Quads poses_of(const SolverView& view, const std::uint32_t* bodies) {
    if (view.poses) return gather(view.poses, bodies);
    const Quads shift = gather(view.shifts, bodies);
    const Pairs turn = turn_at(shift.z);
    return {shift.x, shift.y, turn.x, turn.y};
}

[[gnu::always_inline]] inline void aim_points(PointBundle& own, std::uint32_t i, const Quads& a, const Quads& b) {
    const Masses m = masses_in(own.masses, i);
    const Pairs ra = turned({load(own.first[0] + i), load(own.first[1] + i)}, {a.z, a.w});
    const Pairs rb = turned({load(own.first[2] + i), load(own.first[3] + i)}, {b.z, b.w});
    store(own.arms[0] + i, ra.x);
    store(own.arms[1] + i, ra.y);
    store(own.arms[2] + i, rb.x);
    store(own.arms[3] + i, rb.y);
    store(own.error_x + i, load(own.first[4] + i) + (rb.x - ra.x) + (b.x - a.x));
    store(own.error_y + i, load(own.first[5] + i) + (rb.y - ra.y) + (b.y - a.y));

    // The determinant is a sum of squares, which loses nothing where a small body has a long arm.
    const Floats linear = m.linear_a + m.linear_b;
    const Floats xx = m.angular_a * ra.x * ra.x + m.angular_b * rb.x * rb.x;
    const Floats yy = m.angular_a * ra.y * ra.y + m.angular_b * rb.y * rb.y;
    const Floats twist = cross(ra, rb);
    const Floats scale = 1 / (linear * (linear + xx + yy) + (m.angular_a * twist) * (m.angular_b * twist));
    store(own.xx + i, (linear + xx) * scale);
    store(own.xy + i, (m.angular_a * ra.x * ra.y + m.angular_b * rb.x * rb.y) * scale);
    store(own.yy + i, (linear + yy) * scale);
}

inline void prepare_points(const SolverView& given, PointBundle* first, PointBundle* end) {
    const SolverView view = given;
    for (PointBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; i < head.count; i += width) {
            const Quads arms = gather(view.points, head.item + i);
            const Quads error = gather(quad<1>(view.points), head.item + i);
            const Quads force = gather(quad<3>(view.points), head.item + i);
            store_masses(own->masses, i, gather(view.masses, head.a + i), gather(view.masses, head.b + i));
            store(own->first[0] + i, arms.x);
            store(own->first[1] + i, arms.y);
            store(own->first[2] + i, arms.z);
            store(own->first[3] + i, arms.w);
            store(own->first[4] + i, error.x - (arms.z - arms.x));
            store(own->first[5] + i, error.y - (arms.w - arms.y));
            store(own->impulse_x + i, force.x * view.h);
            store(own->impulse_y + i, force.y * view.h);
            store(own->total_x + i, splat(0));
            store(own->total_y + i, splat(0));
            const Quads unmoved{splat(0), splat(0), splat(1), splat(0)};
            aim_points(*own, i, unmoved, unmoved);
        }
    }
}

[[gnu::always_inline]] inline void apply_at_points(const SolverView& view, const PointBundle& own, std::uint32_t i,
                                                   Quads a, Quads b, Pairs impulse) {
    const Masses m = masses_in(own.masses, i);
    a.x -= m.linear_a * impulse.x;
    a.y -= m.linear_a * impulse.y;
    a.z -= m.angular_a * cross({load(own.arms[0] + i), load(own.arms[1] + i)}, impulse);
    b.x += m.linear_b * impulse.x;
    b.y += m.linear_b * impulse.y;
    b.z += m.angular_b * cross({load(own.arms[2] + i), load(own.arms[3] + i)}, impulse);
    scatter(view.velocities, own.head.a + i, a);
    scatter(view.velocities, own.head.b + i, b);
}

inline void warm_start_points(const SolverView& given, PointBundle* first, PointBundle* end) {
    const SolverView view = given;
    for (PointBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            apply_at_points(view, *own, i, gather(view.velocities, own->head.a + i),
                            gather(view.velocities, own->head.b + i),
                            {load(own->impulse_x + i), load(own->impulse_y + i)});
        }
    }
}

// A spring is solved twice for the same error, and so is not damped twice.
template <bool Relax>
void solve_points(const SolverView& given, PointBundle* first, PointBundle* end) {
    const SolverView view = given;
    const Softness pin = Relax ? Softness{} : view.joint;
    for (PointBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            Floats rate = splat(pin.rate);
            Floats mass_scale = splat(pin.mass_scale);
            Floats leak = splat(pin.impulse_scale);
            Floats most{};
            if (view.dragging) {
                const Quads kind = gather(quad<1>(view.points), own->head.item + i);
                const Quads softness = gather(quad<2>(view.points), own->head.item + i);
                const auto springy = kind.w > 0;
                rate = springy ? softness.x : rate;
                mass_scale = springy ? softness.y : mass_scale;
                leak = springy ? softness.z : leak;
                most = kind.z;
            }
            const Pairs bias{rate * load(own->error_x + i), rate * load(own->error_y + i)};
            if constexpr (Relax) aim_points(*own, i, poses_of(view, own->head.a + i), poses_of(view, own->head.b + i));

            const Quads a = gather(view.velocities, own->head.a + i);
            const Quads b = gather(view.velocities, own->head.b + i);
            const Pairs speed{(b.x - b.z * load(own->arms[3] + i)) - (a.x - a.z * load(own->arms[1] + i)) + bias.x,
                              (b.y + b.z * load(own->arms[2] + i)) - (a.y + a.z * load(own->arms[0] + i)) + bias.y};
            const Pairs old{load(own->impulse_x + i), load(own->impulse_y + i)};
            Pairs impulse{old.x - leak * old.x - mass_scale * dot({load(own->xx + i), load(own->xy + i)}, speed),
                          old.y - leak * old.y - mass_scale * dot({load(own->xy + i), load(own->yy + i)}, speed)};
            if (view.dragging) {
                const auto strong = dot(impulse, impulse) > most * most;
                const Floats scale = strong ? most / square_root(dot(impulse, impulse)) : splat(1);
                impulse = {impulse.x * scale, impulse.y * scale};
            }
            store(own->impulse_x + i, impulse.x);
            store(own->impulse_y + i, impulse.y);
            if constexpr (Relax) {
                store(own->total_x + i, load(own->total_x + i) + impulse.x);
                store(own->total_y + i, load(own->total_y + i) + impulse.y);
            }
            apply_at_points(view, *own, i, a, b, {impulse.x - old.x, impulse.y - old.y});
        }
    }
}

inline void finish_points(const SolverView& view, PointBundle* first, PointBundle* end) {
    for (PointBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            scatter(quad<3>(view.points), own->head.item + i,
                    {storable(load(own->impulse_x + i) / view.h), storable(load(own->impulse_y + i) / view.h),
                     storable(load(own->total_x + i)), storable(load(own->total_y + i))});
        }
    }
}

[[gnu::always_inline]] inline void aim_rows(const SolverView& view, RowBundle& own, std::uint32_t i) {
    const Quads a = gather(view.shifts, own.head.a + i);
    const Quads b = gather(view.shifts, own.head.b + i);
    const Quads arms = gather(view.rows, own.head.item + i);
    const Quads line = gather(quad<1>(view.rows), own.head.item + i);
    const Quads weights = gather(quad<2>(view.rows), own.head.item + i);
    const Pairs turn_a = turn_at(a.z);
    const Pairs ra = turned({arms.x, arms.y}, turn_a);
    const Pairs rb = turned({arms.z, arms.w}, turn_at(b.z));
    const Pairs apart{line.x + (b.x - a.x) + ((rb.x - arms.z) - (ra.x - arms.x)),
                      line.y + (b.y - a.y) + ((rb.y - arms.w) - (ra.y - arms.y))};
    const Floats rod = weights.y / greater(square_root(dot(apart, apart)), splat(1e-3f));
    Pairs axis = turned({line.z, line.w}, turn_a);
    axis = {axis.x + rod * apart.x, axis.y + rod * apart.y};

    const Masses m = masses_in(own.masses, i);
    const Floats arm_a = cross({ra.x + apart.x, ra.y + apart.y}, axis) + weights.x;
    const Floats arm_b = cross(rb, axis) + weights.x;
    store(own.axis_x + i, axis.x);
    store(own.axis_y + i, axis.y);
    store(own.arm_a + i, arm_a);
    store(own.arm_b + i, arm_b);
    store(own.error + i, dot(axis, apart) + weights.x * (b.z - a.z) + weights.z);
    store(own.mass + i, inverse_or_zero((weights.x == 0 ? m.linear_a + m.linear_b : splat(0)) +
                                        m.angular_a * arm_a * arm_a + m.angular_b * arm_b * arm_b));
}

inline void prepare_rows(const SolverView& given, RowBundle* first, RowBundle* end) {
    const SolverView view = given;
    for (RowBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; i < head.count; i += width) {
            store_masses(own->masses, i, gather(view.masses, head.a + i), gather(view.masses, head.b + i));
            store(own->impulse + i, gather(quad<4>(view.rows), head.item + i).z * view.h);
            store(own->total + i, splat(0));
            aim_rows(view, *own, i);
        }
    }
}

[[gnu::always_inline]] inline void apply_along_rows(const SolverView& view, const RowBundle& own, std::uint32_t i,
                                                    Quads a, Quads b, Floats impulse) {
    const Masses m = masses_in(own.masses, i);
    const Pairs linear{load(own.axis_x + i) * impulse, load(own.axis_y + i) * impulse};
    a.x -= m.linear_a * linear.x;
    a.y -= m.linear_a * linear.y;
    a.z -= m.angular_a * load(own.arm_a + i) * impulse;
    b.x += m.linear_b * linear.x;
    b.y += m.linear_b * linear.y;
    b.z += m.angular_b * load(own.arm_b + i) * impulse;
    scatter(view.velocities, own.head.a + i, a);
    scatter(view.velocities, own.head.b + i, b);
}

inline void warm_start_rows(const SolverView& given, RowBundle* first, RowBundle* end) {
    const SolverView view = given;
    for (RowBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            apply_along_rows(view, *own, i, gather(view.velocities, own->head.a + i),
                             gather(view.velocities, own->head.b + i), load(own->impulse + i));
        }
    }
}

template <bool Relax>
void solve_rows(const SolverView& given, RowBundle* first, RowBundle* end) {
    const SolverView view = given;
    for (RowBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; i < head.count; i += width) {
            const Quads softness = gather(quad<3>(view.rows), head.item + i);
            const Quads bounds = gather(quad<4>(view.rows), head.item + i);
            const Floats speed = gather(quad<2>(view.rows), head.item + i).w;
            const Floats soft_bias = softness.x * load(own->error + i);
            if constexpr (Relax) aim_rows(view, *own, i);

            // Short of its limit, a joint may close the gap and no more.
            const Floats slack = softness.w < 0 ? greater(load(own->error + i), splat(0)) : splat(0);
            const auto soft = (slack > 0 ? splat(-2) : softness.w) > (Relax ? 0.0f : -2.0f);
            const Floats bias = soft ? soft_bias : slack / view.h;
            const Quads a = gather(view.velocities, head.a + i);
            const Quads b = gather(view.velocities, head.b + i);
            const Floats rate = dot({load(own->axis_x + i), load(own->axis_y + i)}, {b.x - a.x, b.y - a.y}) +
                                (b.z * load(own->arm_b + i) - a.z * load(own->arm_a + i));
            const Floats old = load(own->impulse + i);
            const Floats rigid = old - load(own->mass + i) * (rate - speed + bias);
            const Floats impulse = lesser(greater(soft ? rigid * softness.y : rigid, bounds.x), bounds.y);
            store(own->impulse + i, impulse);
            if constexpr (Relax) store(own->total + i, load(own->total + i) + impulse);
            apply_along_rows(view, *own, i, a, b, impulse - old);
        }
    }
}

inline void finish_rows(const SolverView& view, RowBundle* first, RowBundle* end) {
    for (RowBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            scatter(quad<4>(view.rows), own->head.item + i,
                    {splat(0), splat(0), storable(load(own->impulse + i) / view.h), storable(load(own->total + i))});
        }
    }
}
