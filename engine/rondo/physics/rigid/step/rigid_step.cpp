#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <utility>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/rigid/fixed_solids.hpp>
#include <rondo/physics/rigid/step/batch_solver.hpp>

namespace rondo {
namespace detail {
namespace {

// One step of the rigid bodies, and all the memory that it leaves to the next.
class RigidStep final : public ScratchPart, public RigidPartner {
public:
    BodySet bodies;

    // It borrows the groups and the state for the tick.
    void begin(const Step& time, const ContactOptions& options, const BodyGroups& groups, RigidState& state) {
        state_ = &state;
        game_joints_ = groups.joints();
        tick_ = {time.dt < 1e-6f ? 0 : time.dt, time.count, options.gravity, options.sub_steps};
        state.ended.clear();
        bodies.list(groups, time, state);
    }

    std::span<const PathStop> lead(int part, int parts, std::vector<BodyContact>& before) override {
        if (part > 0) bodies.follow_hosts();
        run(*state_, game_joints_,
            {tick_.dt / static_cast<float>(parts), tick_.tick, tick_.gravity, tick_.sub_steps, part == 0,
             part == parts - 1});
        if (part == 0 && bodies.rename(before))
            compact_sort(before, [](const BodyContact& x, const BodyContact& y) { return comes_before(x, y); });
        return bodies.stopped_guests();
    }

    void send_guests_home() override { bodies.send_guests_home(); }

private:
    void run(RigidState& state, Joints* joints, const StepTime& time) {
        if (time.first && std::exchange(state.settling, 0) != 0) lay_to_rest(state);
        bodies.gather(time);
        joints_.gather(joints, bodies, time.first);
        bodies.rouse();
        wake_the_borne(state);
        guests_.clear();
        do {
            pairs_.update(bodies);
            bodies.count();
        } while (bodies.any_dormant && wake_the_touched());
        recall(state);
        const std::span pairs = pairs_.with_tiles_and_guests(bodies, guests_);
        if (!guests_.empty()) bodies.count();

        narrow_.run(pairs, bodies, pairs_.tree(), joints_, state, time);
        if (time.dt > 0) {
            islands_.find(bodies, narrow_, joints_, time);
            solve(time);
            if (std::ranges::any_of(islands_.islands, &RigidIsland::slept)) state.settling = 1;
            for (const std::uint32_t head : bodies.moving)
                bodies.move(head, bodies.motions[head].travel, bodies.motions[head].angle);
        }
        narrow_.finish(bodies, pairs_.tree(), state, time);
        joints_.finish();
        if (time.last) bodies.finish();
    }

    // Contacts whose sides are both still leave the list that each step reads.
    static void lay_to_rest(RigidState& state) {
        const std::span slots = records_in<Slot>(state.slots);
        const auto head_of = [&](std::uint32_t piece) -> Slot& { return slots[piece - slots[piece].offset]; };
        const std::span awake = records_in<RigidContact>(state.awake.edit());
        std::size_t kept = 0;
        for (RigidContact contact : awake) {
            if (head_of(contact.a).digest == 0 || (!is_tile(contact.b) && head_of(contact.b).digest == 0)) {
                awake[kept++] = contact;
                continue;
            }
            head_of(contact.a).bears = 1;
            if (!is_tile(contact.b)) head_of(contact.b).bears = 1;
            contact.flags = static_cast<std::uint16_t>((contact.flags & ~RigidContact::touched) |
                                                       (contact.flags & RigidContact::touches) * RigidContact::touched);
            contact.speed = 0;
            contact.time = 0;
            const std::size_t count = records_in<const RigidContact>(state.resting).size();
            resize_records<RigidContact>(state.resting.edit(), count + 1).back() = contact;
        }
        resize_records<RigidContact>(state.awake.edit(), kept);
    }

    // A sleeper wakes when what it rests on moves, changes or goes.
    void wake_the_borne(const RigidState& state) {
        if (bodies.stirred().empty()) return;
        for (const RigidContact& contact : records_in<const RigidContact>(state.resting)) {
            if ((contact.flags & RigidContact::solid) == 0) continue;
            for (const auto& [own, other] : {std::pair{contact.a, contact.b}, {contact.b, contact.a}}) {
                if (bodies.is(own, PieceTag::asleep) && bodies.is(other, PieceTag::active))
                    bodies.wake(bodies.tags[own].head);
            }
        }
        bodies.rouse();
    }

    // Wakes the sleepers, and invites the visitors, that something active is about to meet. Says whether any woke.
    bool wake_the_touched() {
        PairTester tester(bodies, pairs_.tree());
        for (const PairKey pair : pairs_.pairs()) {
            const std::uint32_t a = first_of(pair);
            const std::uint32_t b = second_of(pair);
            const unsigned either = bodies.tags[a].traits | bodies.tags[b].traits;
            if ((either & (PieceTag::asleep | PieceTag::visitor)) == 0 || (either & PieceTag::sensor) != 0) continue;
            if (!bodies.boxes[a].overlaps(bodies.boxes[b]) || joints_.parts(bodies.tags[a].head, bodies.tags[b].head) ||
                !tester.meet(a, b))
                continue;
            for (const std::uint32_t piece : {a, b}) {
                if (bodies.is(piece, PieceTag::asleep)) bodies.wake(bodies.tags[piece].head);
                if (bodies.is(piece, PieceTag::visitor)) bodies.invite(guests_.emplace_back(piece));
            }
        }
        return bodies.rouse();
    }

    // Resting contacts with a side that is now active go back to the list that this step reads.
    void recall(RigidState& state) {
        if (bodies.stirred().empty()) return;
        for (const std::uint32_t head : bodies.stirred()) bodies.slots()[head].bears = 0;
        const std::span resting = records_in<RigidContact>(state.resting.edit());
        std::vector<RigidContact> recalled;
        std::size_t kept = 0;
        for (const RigidContact& contact : resting) {
            if (bodies.is(contact.a, PieceTag::active) || bodies.is(contact.b, PieceTag::active)) {
                recalled.push_back(contact);
            } else {
                resting[kept++] = contact;
            }
        }
        resize_records<RigidContact>(state.resting.edit(), kept);
        if (!std::ranges::is_sorted(recalled, {}, &RigidContact::key))
            std::ranges::stable_sort(recalled, {}, &RigidContact::key);
        merge_contacts(recalled, state.awake.edit());
    }

    void solve_batch(const SolverInput& input, RigidIsland::Run batch) {
        // A thread mostly gets back the solver that it has just left, whose memory is in its cache.
        std::size_t free = 0;
        while (solvers_[free].busy.exchange(true, std::memory_order_acquire)) free = (free + 1) % solvers_.size();
        std::unique_ptr<BatchSolver>& solver = solvers_[free].solver;
        if (!solver) solver = std::make_unique<BatchSolver>();
        solver->run(input, std::span(islands_.islands).subspan(batch.begin, batch.size()));
        solvers_[free].busy.store(false, std::memory_order_release);
    }

    // Threads take a batch each. An island that is most of the world goes first, so that they can all help with it.
    void solve(const StepTime& time) {
        const SolverInput input{bodies, pairs_.tree(), narrow_, joints_, islands_, time};
        const std::span batches = islands_.batches;
        const std::size_t large = std::max<std::size_t>((islands_.contacts.size() + islands_.joints.size()) / 2,
                                                        std::size_t{bundles_to_share} * bundle_size);
        const auto is_shared = [&](RigidIsland::Run batch) {
            return islands_.islands[batch.begin].constraints() > large;
        };
        if (const auto shared = std::ranges::find_if(batches, is_shared); shared != batches.end())
            solve_batch(input, *shared);
        parallel_for(static_cast<std::uint32_t>(batches.size()), 1, [&](std::uint32_t number, std::uint32_t) {
            if (!is_shared(batches[number])) solve_batch(input, batches[number]);
        });
    }

    struct SolverPlace {
        std::atomic<bool> busy;
        std::unique_ptr<BatchSolver> solver;
    };

    RigidState* state_ = nullptr;
    Joints* game_joints_ = nullptr;
    StepTime tick_;
    JointSet joints_;
    PairCache pairs_;
    std::vector<std::uint32_t> guests_;
    NarrowPhase narrow_;
    RigidIslands islands_;
    std::array<SolverPlace, 64> solvers_;
};

}  // namespace
}  // namespace detail

void Contacts::advance_rigid(const Step& time, const detail::BodyGroups& groups) {
    using namespace detail;
    scratch_.forget_listing();
    auto& step = scratch_.part<RigidStep>(StepScratch::solver);
    step.begin(time, options, groups, rigid_);
    FixedSolids* solids = step.bodies.has_plain() ? &scratch_.part<FixedSolids>(StepScratch::solids) : nullptr;
    if (solids) solids->gather(groups);
    const std::vector<BodyId> known = invalid_;
    advance(time, groups, solids, &step);
    report_invalid_rigid(step.bodies.invalid(), known, groups, invalid_);
    step.bodies.drop_unused_forces();
}

}  // namespace rondo
