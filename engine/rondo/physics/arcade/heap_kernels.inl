// The inner loops of HeapSolver. Each works on the rows from `begin` up to `end`.

[[gnu::always_inline]] inline void exchange(HeapBody* bodies, const HeapRows::Contacts& row, int i,
                                            const Quads& change) {
    const Quads by = transposed(change);
    const Quads a = gather_rows(bodies, &row.a[i]);
    const Quads to_a = spread(load(&row.share_a[i]));
    const Quads b = gather_rows(bodies, &row.b[i]);
    scatter_rows(bodies, &row.a[i],
                 {a.x + by.x * to_a.x, a.y + by.y * to_a.y, a.z + by.z * to_a.z, a.w + by.w * to_a.w});
    const Quads to_b = spread(load(&row.share_b[i]));
    scatter_rows(bodies, &row.b[i],
                 {b.x - by.x * to_b.x, b.y - by.y * to_b.y, b.z - by.z * to_b.z, b.w - by.w * to_b.w});
}

// Fills them from the pairs that their sources name, as `ContactConstraint` would.
inline void fill_grain_rows(HeapRows& rows, std::uint32_t begin, std::uint32_t end, const Grains& grains, float dt,
                            bool rough) {
    const GrainShape* const shapes = grains.shapes.data();
    const GrainMotion* const motions = grains.motions.data();
    const Floats zero{};
    for (std::uint32_t r = begin; r < end; ++r) {
        HeapRows::Contacts& row = rows.contacts[r];
        for (int i = 0; i < most_lanes; i += width) {
            const Quads pair = gather(grains.pairs.data(), &rows.sources[r].index[i]);
            store(&row.a[i], as_ints(pair.z));
            store(&row.b[i], as_ints(pair.w));
            store(&rows.impulses[r].along[i], pair.x);
            if (rough) store(&rows.across[r][i], pair.y);
        }
    }
    for (std::uint32_t r = begin; r < end; ++r) {
        HeapRows::Contacts& row = rows.contacts[r];
        for (int i = 0; i < most_lanes; i += width) {
            const auto [ax, ay, radius_a, friction_a] = gather(shapes, &row.a[i]);
            const auto [bx, by, radius_b, friction_b] = gather(shapes, &row.b[i]);
            const Floats length = square_root((ax - bx) * (ax - bx) + (ay - by) * (ay - by));
            const Floats per_pixel = 1.0f / greater(length, splat(1e-12f));
            const Floats nx = length > 1e-12f ? (ax - bx) * per_pixel : splat(-1);
            const Floats ny = length > 1e-12f ? (ay - by) * per_pixel : zero;
            const Floats gap = length - (radius_a + radius_b);
            store(&row.normal_x[i], nx);
            store(&row.normal_y[i], ny);

            const Quads a = gather(motions, &row.a[i]);
            const Quads b = gather(motions, &row.b[i]);
            const Floats speed = (a.x - b.x) * nx + (a.y - b.y) * ny;
            const Floats kept_overlap = lesser(greater(gap, gap - speed * dt), zero) * HeapSolver::overlap_kept;
            store(&row.least_speed[i], gap > contact_skin ? lesser(speed - gap * (1 / dt), zero) : zero);
            store(&row.least_drift[i], (kept_overlap - gap) * (1 / dt));

            const Floats inverse = a.z + b.z;
            const Floats mass = 1.0f / (inverse > 0.0f ? inverse : splat(1));
            store(&row.share_a[i], a.z * mass);
            store(&row.share_b[i], b.z * mass);
            store(&rows.sources[r].mass[i], mass);
            const Floats along = load(&rows.impulses[r].along[i]) * inverse;
            const Floats friction = greater(friction_a, friction_b);
            store(&rows.impulses[r].along[i], along);
            store(&rows.impulses[r].push[i], along);
            if (!rough) continue;
            store(&rows.across[r][i], friction > 0.0f ? load(&rows.across[r][i]) * inverse : zero);
            store(&rows.grips[r].friction[i], friction);
            store(&rows.grips[r].bounced[i], zero);
        }
    }
}

inline void warm_start_rows(const HeapRows& rows, std::uint32_t begin, std::uint32_t end, HeapBody* bodies,
                            bool rough) {
    for (std::uint32_t r = begin; r < end; ++r) {
        const HeapRows::Contacts& row = rows.contacts[r];
        for (int i = 0; i < most_lanes; i += width) {
            const Floats along = load(&rows.impulses[r].along[i]);
            const Floats across = rough ? load(&rows.across[r][i]) : Floats{};
            const Floats x = load(&row.normal_x[i]) * along - load(&row.normal_y[i]) * across;
            const Floats y = load(&row.normal_y[i]) * along + load(&row.normal_x[i]) * across;
            exchange(bodies, row, i, {x, y, x, y});
        }
    }
}

// Takes an impulse on by the share `momentum` of its last change, as its bodies have been.
inline Floats carried_on(const float* last, const float* older, float momentum) {
    return momentum == 0 ? load(last) : load(last) + (load(last) - load(older)) * momentum;
}

inline void carry_on(HeapBodies* bodies, std::span<const std::uint32_t> used, HeapBodies* older, float momentum) {
    for (const std::uint32_t number : used) {
        auto* const last = reinterpret_cast<float*>(bodies + number);
        auto* const before = reinterpret_cast<float*>(older++);
        for (int i = 0; i < most_lanes; i += width) {
            const Floats value = load(last + i);
            store(last + i, carried_on(last + i, before + i, momentum));
            store(before + i, value);
        }
    }
}

// One pass, which adds what it changes to `residual`.
inline void solve_heap_rows(HeapRows& rows, std::uint32_t begin, std::uint32_t end, HeapBody* bodies, float momentum,
                            bool rough, HeapSolver::Residual& residual) {
    const HeapRows::Contacts* const contacts = rows.contacts.data();
    const HeapRows::Impulses* const last = rows.impulses.data();
    HeapRows::Impulses* const next = rows.older_impulses.data();
    const HeapRows::Grips* const grips = rows.grips.data();
    const HeapRows::Lanes* const last_across = rows.across.data();
    HeapRows::Lanes* const next_across = rows.older_across.data();
    const Floats zero{};
    Ints restless{};
    Floats drift_change = splat(residual.drift);
    for (std::uint32_t r = begin; r < end; ++r) {
        const HeapRows::Contacts& row = contacts[r];
        for (int i = 0; i < most_lanes; i += width) {
            const Quads a = gather_rows(bodies, &row.a[i]);
            const Quads b = gather_rows(bodies, &row.b[i]);
            const Floats nx = load(&row.normal_x[i]);
            const Floats ny = load(&row.normal_y[i]);
            const Quads apart = transposed({a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w});

            const Floats old_along = carried_on(&last[r].along[i], &next[r].along[i], momentum);
            const Floats old_push = carried_on(&last[r].push[i], &next[r].push[i], momentum);
            const Floats along = greater(old_along + (load(&row.least_speed[i]) - (apart.x * nx + apart.y * ny)), zero);
            const Floats push = greater(old_push + (load(&row.least_drift[i]) - (apart.z * nx + apart.w * ny)), zero);
            store(&next[r].along[i], along);
            store(&next[r].push[i], push);
            const Floats faster = along - old_along;
            const Floats further = push - old_push;
            Floats vel_change = absolute(faster);
            drift_change = greater(absolute(further), drift_change);
            Quads change{nx * faster, ny * faster, nx * further, ny * further};

            if (rough) {
                const Floats old_across = carried_on(&last_across[r][i], &next_across[r][i], momentum);
                const Floats grip = load(&grips[r].friction[i]) * (along + load(&grips[r].bounced[i]));
                const Floats across = lesser(greater(old_across - (apart.y * nx - apart.x * ny), -grip), grip);
                store(&next_across[r][i], across);
                const Floats aside = across - old_across;
                vel_change = greater(absolute(aside), vel_change);
                change = {change.x - ny * aside, change.y + nx * aside, change.z - ny * aside, change.w + nx * aside};
            }
            const Mask drifted = absolute(further) > HeapSolver::restless_drift;
            const Mask changed = drifted | (vel_change > HeapSolver::restless_speed);
            restless = changed ? restless + 1 : restless;
            exchange(bodies, row, i, change);
        }
    }
    std::uint32_t counts[width];
    float drifts[width];
    store(counts, restless);
    store(drifts, drift_change);
    for (int lane = 0; lane < width; ++lane) {
        residual.restless += counts[lane];
        residual.drift = drifts[lane] > residual.drift ? drifts[lane] : residual.drift;
    }
}

inline void record_grain_rows(const HeapRows& rows, std::uint32_t begin, std::uint32_t end, GrainPair* pairs,
                              bool rough) {
    for (std::uint32_t r = begin; r < end; ++r) {
        const HeapRows::Contacts& row = rows.contacts[r];
        for (int i = 0; i < most_lanes; i += width) {
            const Floats mass = load(&rows.sources[r].mass[i]);
            scatter(pairs, &rows.sources[r].index[i],
                    {load(&rows.impulses[r].along[i]) * mass, rough ? load(&rows.across[r][i]) * mass : Floats{},
                     as_floats(load(&row.a[i])), as_floats(load(&row.b[i]))});
        }
    }
}
