// Contacts by sub-steps, soft constraints and relaxation, after Erin Catto, "Solver2D" (2024). A contact keeps its
// normal and arms for the whole step, so it is solved in its own frame, with one row of friction for both points.

inline void prepare_contacts(const SolverView& given, ContactBundle* first, ContactBundle* end) {
    const SolverView view = given;
    for (ContactBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; own + 1 != end && i < bundle_size; ++i) prefetch(view.contacts + own[1].head.item[i]);
        for (std::uint32_t i = 0; i < head.count; i += width) {
            const Quads place = gather(quad<1>(view.contacts), head.item + i);
            const Quads gaps = gather(quad<2>(view.contacts), head.item + i);
            const Quads forces = gather(quad<3>(view.contacts), head.item + i);
            const Quads mass_a = gather(view.masses, head.a + i);
            const Quads mass_b = gather(view.masses, head.b + i);
            const Quads a = gather(view.velocities, head.a + i);
            const Quads b = gather(view.velocities, head.b + i);
            const Pairs normal{place.x, place.y};
            const Floats lead = gaps.w * view.dt;
            const Pairs arm_a{place.z - mass_a.z - a.x * lead, place.w - mass_a.w - a.y * lead};
            const Pairs arm_b{place.z - mass_b.z - b.x * lead, place.w - mass_b.w - b.y * lead};
            const Floats linear = mass_a.x + mass_b.x;
            const Floats closing = dot(normal, {b.x - a.x, b.y - a.y});
            store_masses(own->masses, i, mass_a, mass_b);
            store(own->normal_x + i, normal.x);
            store(own->normal_y + i, normal.y);
            for (int k = 0; k < 2; ++k) {
                ContactBundle::Point& point = own->points[k];
                const Floats ra = cross(arm_a, normal) - (k == 0 ? splat(0) : gaps.z);
                const Floats rb = cross(arm_b, normal) - (k == 0 ? splat(0) : gaps.z);
                store(point.arm_a + i, ra);
                store(point.arm_b + i, rb);
                store(point.mass + i, 1 / (linear + mass_a.y * ra * ra + mass_b.y * rb * rb));
                store(point.first_gap + i, k == 0 ? gaps.x : gaps.y);
                store(point.gap + i, k == 0 ? gaps.x : gaps.y);
                store(point.impulse + i, (k == 0 ? forces.x : forces.y) * view.h);
                store(point.total + i, splat(0));
                store(own->speeds[k] + i, closing + b.z * rb - a.z * ra);
            }

            const auto& [one, two] = own->points;
            store(own->coupling + i, linear + mass_a.y * load(one.arm_a + i) * load(two.arm_a + i) +
                                         mass_b.y * load(one.arm_b + i) * load(two.arm_b + i));

            const Quads on_a = gather(view.surfaces, head.a + i);
            const Quads on_b = gather(view.surfaces, head.b + i);
            const Floats ra = dot(arm_a, normal);
            const Floats rb = dot(arm_b, normal);
            store(own->arm_a + i, ra);
            store(own->arm_b + i, rb);
            store(own->mass + i, 1 / (linear + mass_a.y * ra * ra + mass_b.y * rb * rb));
            store(own->friction + i, on_a.w + on_b.w > 0 ? greater(on_a.x, on_b.x) : square_root(on_a.x * on_b.x));
            store(own->belt + i, on_a.z + on_b.z);
            store(own->grip + i, forces.z * view.h);
            if (!view.rolling) continue;
            // The radius is that of the rounder one, whose arm is the shorter.
            const Floats radius =
                lesser(mass_a.y > 0 ? absolute(ra) : splat(1e9f), mass_b.y > 0 ? absolute(rb) : splat(1e9f));
            const Floats limit = mass_a.y + mass_b.y > 0 ? greater(on_a.y, on_b.y) * radius : splat(0);
            store(own->roll_limit + i, limit);
            store(own->roll + i, limit > 0 ? forces.w * view.h : splat(0));
        }
    }
}

// Adds impulses along and across the normal to the linear velocities.
[[gnu::always_inline]] inline void push_apart(Quads& a, Quads& b, const Masses& m, Pairs normal, Floats push,
                                              Floats grip) {
    const Pairs impulse = turned({push, grip}, normal);
    a.x += m.linear_a * impulse.x;
    a.y += m.linear_a * impulse.y;
    b.x -= m.linear_b * impulse.x;
    b.y -= m.linear_b * impulse.y;
}

inline void warm_start_contacts(const SolverView& given, ContactBundle* first, ContactBundle* end) {
    const SolverView view = given;
    for (ContactBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; i < head.count; i += width) {
            Quads a = gather(view.velocities, head.a + i);
            Quads b = gather(view.velocities, head.b + i);
            const Masses m = masses_in(own->masses, i);
            const auto& [one, two] = own->points;
            const Floats push0 = load(one.impulse + i);
            const Floats push1 = load(two.impulse + i);
            const Floats grip = load(own->grip + i);
            const Floats roll = view.rolling ? load(own->roll + i) : splat(0);
            a.z += m.angular_a *
                   (load(one.arm_a + i) * push0 + load(two.arm_a + i) * push1 + load(own->arm_a + i) * grip + roll);
            b.z -= m.angular_b *
                   (load(one.arm_b + i) * push0 + load(two.arm_b + i) * push1 + load(own->arm_b + i) * grip + roll);
            push_apart(a, b, m, {load(own->normal_x + i), load(own->normal_y + i)}, push0 + push1, grip);
            scatter(view.velocities, head.a + i, a);
            scatter(view.velocities, head.b + i, b);
        }
    }
}

// One point's effective mass, and the impulse that it would take if the other kept its own.
struct PointRow {
    Floats mass;
    Floats impulse;
};

template <bool Relax>
[[gnu::always_inline]] inline PointRow row_of(const SolverView& view, const ContactBundle::Point& point,
                                              std::uint32_t i, Mask on_wall, Floats parting, Floats spin_a,
                                              Floats spin_b, float per_second) {
    const Floats gap = load(point.gap + i);
    Floats mass = load(point.mass + i);
    Floats kept = load(point.impulse + i);
    Floats bias = greater(gap, splat(0)) * per_second;
    if constexpr (!Relax) {
        const auto deep = gap < 0;
        const Floats rate = on_wall ? splat(view.wall.rate) : splat(view.contact.rate);
        const Floats scale = on_wall ? splat(view.wall.mass_scale) : splat(view.contact.mass_scale);
        bias = deep ? greater(rate * gap, splat(-view.most_push)) : bias;
        mass = deep ? mass * scale : mass;
        kept = deep ? kept * scale : kept;
    }
    const Floats turning = spin_a * load(point.arm_a + i) - spin_b * load(point.arm_b + i);
    return {mass, (kept - mass * bias) - mass * (parting + turning)};
}

// Before the bodies move, overlap is pushed out softly. After it, `Relax` takes back the speed that this gave them.
template <bool Relax>
void solve_contacts(const SolverView& given, ContactBundle* first, ContactBundle* end) {
    const SolverView view = given;
    const float per_second = 1 / view.h;
    for (ContactBundle* own = first; own != end; ++own) {
        const BundleHead& head = own->head;
        for (std::uint32_t i = 0; i < head.count; i += width) {
            const Masses m = masses_in(own->masses, i);
            const Pairs normal{load(own->normal_x + i), load(own->normal_y + i)};
            if constexpr (Relax) {
                const Quads a = gather(view.shifts, head.a + i);
                const Quads b = gather(view.shifts, head.b + i);
                const Floats parted = dot(normal, {a.x - b.x, a.y - b.y});
                for (ContactBundle::Point& point : own->points) {
                    store(point.gap + i, load(point.first_gap + i) +
                                             (parted + (a.z * load(point.arm_a + i) - b.z * load(point.arm_b + i))));
                }
            }
            Quads a = gather(view.velocities, head.a + i);
            Quads b = gather(view.velocities, head.b + i);
            const Pairs relative{a.x - b.x, a.y - b.y};
            const auto on_wall = lesser(m.linear_a, m.linear_b) == 0;
            const Floats parting = dot(normal, relative);
            auto& [one, two] = own->points;
            const Floats coupling = load(own->coupling + i);
            const PointRow row0 = row_of<Relax>(view, one, i, on_wall, parting, a.z, b.z, per_second);
            const PointRow row1 = row_of<Relax>(view, two, i, on_wall, parting, a.z, b.z, per_second);

            // Both points are solved at once, so that neither is favoured and a stack does not lean. The second starts
            // from its share if both push; one pass over the two is then exact, whichever of them does.
            const Pairs old_push{load(one.impulse + i), load(two.impulse + i)};
            const Pairs share{row0.mass * coupling, row1.mass * coupling};
            const Pairs alone{row0.impulse + share.x * old_push.y, row1.impulse + share.y * old_push.x};
            const Floats freedom = greater(1 - share.x * share.y, splat(1e-3f));
            const Floats guess =
                freedom > 1e-3f ? greater((alone.y - share.y * alone.x) / freedom, splat(0)) : old_push.y;
            const Floats push0 = greater(alone.x - share.x * guess, splat(0));
            const Floats push1 = greater(alone.y - share.y * push0, splat(0));
            store(one.impulse + i, push0);
            store(two.impulse + i, push1);
            if constexpr (Relax) {
                store(one.total + i, load(one.total + i) + push0);
                store(two.total + i, load(two.total + i) + push1);
            }
            const Pairs change{push0 - old_push.x, push1 - old_push.y};
            a.z += m.angular_a * dot({load(one.arm_a + i), load(two.arm_a + i)}, change);
            b.z -= m.angular_b * dot({load(one.arm_b + i), load(two.arm_b + i)}, change);
            const Floats load_borne = push0 + push1;

            if (view.rolling) {
                const Floats old = load(own->roll + i);
                const Floats limit = load(own->roll_limit + i) * load_borne;
                const Floats wanted = old - (a.z - b.z) * inverse_or_zero(m.angular_a + m.angular_b);
                const Floats roll = lesser(greater(wanted, -limit), limit);
                store(own->roll + i, roll);
                a.z += m.angular_a * (roll - old);
                b.z -= m.angular_b * (roll - old);
            }
            const Floats ra = load(own->arm_a + i);
            const Floats rb = load(own->arm_b + i);
            const Floats old = load(own->grip + i);
            const Floats limit = load(own->friction + i) * load_borne;
            const Floats sliding = (cross(normal, relative) - load(own->belt + i)) + (a.z * ra - b.z * rb);
            const Floats grip = lesser(greater(old - load(own->mass + i) * sliding, -limit), limit);
            store(own->grip + i, grip);
            a.z += m.angular_a * ra * (grip - old);
            b.z -= m.angular_b * rb * (grip - old);
            push_apart(a, b, m, normal, change.x + change.y, grip - old);
            scatter(view.velocities, head.a + i, a);
            scatter(view.velocities, head.b + i, b);
        }
    }
}

inline void finish_contacts(const SolverView& given, ContactBundle* first, ContactBundle* end) {
    const SolverView view = given;
    const float per_second = 1 / view.h;
    const float sag = view.contact.sag();
    for (ContactBundle* own = first; own != end; ++own) {
        for (std::uint32_t i = 0; i < own->head.count; i += width) {
            auto& [one, two] = own->points;
            const Floats push0 = load(one.impulse + i);
            const Floats push1 = load(two.impulse + i);
            scatter(
                quad<3>(view.contacts), own->head.item + i,
                {storable(push0 * per_second), storable(push1 * per_second), storable(load(own->grip + i) * per_second),
                 view.rolling ? storable(load(own->roll + i) * per_second) : splat(0)});
            const Floats total0 = storable(load(one.total + i));
            const Floats total1 = storable(load(two.total + i));
            store(one.total + i, total0);
            store(two.total + i, total1);
            store(own->speeds[0] + i, storable(greater(total0 > 0 ? load(own->speeds[0] + i) : splat(0),
                                                       total1 > 0 ? load(own->speeds[1] + i) : splat(0))));
            store(own->speeds[1] + i, storable(greater(push0 / load(one.mass + i), push1 / load(two.mass + i)) * sag));
        }
    }
}
