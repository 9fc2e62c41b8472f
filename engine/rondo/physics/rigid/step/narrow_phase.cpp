#include <algorithm>
#include <array>
#include <utility>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/rigid/step/narrow_phase.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint16_t touch_flags = RigidContact::touches | RigidContact::touched;

void take_patch(RigidContact& contact, const Patch& patch) {
    contact.normal = patch.normal;
    contact.point = patch.point;
    contact.gaps = patch.gaps;
    contact.span = patch.span;
    contact.time = patch.time;
}

// What a contact of the last step says of this tick and the one before.
std::uint16_t touches_so_far(const RigidContact& old, bool new_tick) {
    return static_cast<std::uint16_t>(new_tick ? (old.flags & RigidContact::touches) * RigidContact::touched
                                               : old.flags & touch_flags);
}

// The points lie in one order along the face, so their forces need no names. Only a point that has lifted hands its own
// on.
void warm_start(RigidContact& contact, const RigidContact& old) {
    if (dot(contact.normal, old.normal) < 0.7f) return;
    contact.pushes = old.pushes;
    contact.grip = old.grip;
    contact.roll = old.roll;
    const float lean = contact.gaps[0] - contact.gaps[1];
    if (lean > 1 && contact.gaps[0] > 0) contact.pushes = {0, old.pushes[0] + old.pushes[1]};
    if (lean < -1 && contact.gaps[1] > 0) contact.pushes = {old.pushes[0] + old.pushes[1], 0};
}

}  // namespace

std::uint32_t NarrowPhase::collide(std::span<const PairKey> pairs, const BodySet& bodies, PairTester& tester,
                                   const JointSet& joints, RigidContact* out) {
    std::array<PairKey, block_size> near;
    std::uint32_t near_count = 0;
    const Box* const bounds = bodies.boxes.data();
    for (const PairKey pair : pairs) {
        near[near_count] = pair;
        near_count += is_tile(second_of(pair)) || bounds[first_of(pair)].overlaps(bounds[second_of(pair)]) ? 1 : 0;
    }

    std::array<std::uint32_t, block_size> items, firsts, seconds;
    std::uint32_t boxes = 0;
    std::uint32_t count = 0;
    for (const PairKey pair : std::span(near).first(near_count)) {
        const std::uint32_t a = first_of(pair);
        const std::uint32_t b = second_of(pair);
        const PieceTag& tag_a = bodies.tags[a];
        const PieceTag tag_b = is_tile(b) ? tag_of_tile(bodies, b) : bodies.tags[b];
        if (joints.parts(tag_a.head, tag_b.head)) continue;
        const unsigned either = tag_a.traits | tag_b.traits;
        const unsigned both = tag_a.traits & tag_b.traits;
        const bool solid = (either & PieceTag::sensor) == 0 && (both & PieceTag::inert) == 0;
        // One that it would have met has been woken or invited.
        if (solid && (either & (PieceTag::asleep | PieceTag::visitor)) != 0) continue;

        RigidContact& contact = out[count];
        prefetch(&contact, 16 * sizeof contact);
        contact = {
            .a = a,
            .b = b,
            .flags = static_cast<std::uint16_t>((solid ? RigidContact::solid : 0) |
                                                ((either & PieceTag::mover) == 0 ? RigidContact::hidden : 0) |
                                                ((either & PieceTag::compound) != 0 ? RigidContact::partial : 0))};
        if ((both & PieceTag::box) != 0) {
            items[boxes] = count;
            firsts[boxes] = a;
            seconds[boxes++] = b;
        } else if (solid) {
            const std::optional<Patch> patch = tester.meet(a, b);
            if (!patch) continue;
            take_patch(contact, *patch);
        }
        ++count;
    }

    for (std::uint32_t i = boxes; i % bundle_size != 0; ++i) {
        items[i] = items[i - 1];
        firsts[i] = firsts[i - 1];
        seconds[i] = seconds[i - 1];
    }
    rigid_kernels().collide_boxes(bodies.motions.data(), out, items.data(), firsts.data(), seconds.data(), boxes);
    for (const std::uint32_t item : std::span(items).first(boxes)) {
        if (out[item].time < 0) take_patch(out[item], tester.meet(out[item].a, out[item].b).value_or(Patch{}));
    }
    return count;
}

void NarrowPhase::carry_over(std::uint32_t number, std::span<const RigidContact> earlier, const BodySet& bodies,
                             bool new_tick) {
    Block& block = blocks_[number];
    RigidContact* const contacts = contacts_.data() + std::size_t{number} * block_size;
    HeadPair* const links = links_.data() + std::size_t{number} * block_size;
    block.lost.clear();
    block.any_sensor = false;
    const auto lose = [&](const RigidContact& old) {
        const std::uint16_t touches = touches_so_far(old, new_tick);
        if (touches == 0 || (old.flags & RigidContact::hidden) != 0) return;
        block.lost.emplace_back(old).flags = touches | (old.flags & RigidContact::partial);
    };
    const auto solved_head = [&](std::uint32_t piece) {
        return bodies.is(piece, PieceTag::solved) ? bodies.tags[piece].head : no_slot;
    };

    auto old = earlier.begin();
    std::uint32_t kept = 0;
    unsigned relinked = 0;
    for (std::uint32_t i = 0; i < block.count; ++i) {
        if (contacts[i].gap() == Patch::no_point) continue;
        if (kept != i) contacts[kept] = contacts[i];
        RigidContact& contact = contacts[kept];
        while (old != earlier.end() && old->key() < contact.key()) lose(*old++);
        if (old != earlier.end() && old->key() == contact.key()) {
            prefetch(&*old, 24 * sizeof *old);
            contact.flags |= touches_so_far(*old, new_tick);
            if (!new_tick) contact.impulse = old->impulse, contact.speed = old->speed;
            if ((contact.flags & RigidContact::solid) == 0)
                take_patch(contact, {old->normal, old->point, {0, Patch::no_point}});
            warm_start(contact, *old++);
        }
        const bool solid = (contact.flags & RigidContact::solid) != 0;
        // What touches goes on touching until it has clearly parted.
        const float near = (contact.flags & RigidContact::touched) != 0 ? least_pad : contact_skin;
        contact.flags |= static_cast<std::uint16_t>(solid & (contact.time == 0) & (contact.gap() <= near));
        block.any_sensor = block.any_sensor || !solid;
        const HeadPair link = solid ? HeadPair{solved_head(contact.a), solved_head(contact.b)} : HeadPair{};
        relinked |= (links[kept].a ^ link.a) | (links[kept].b ^ link.b);
        links[kept++] = link;
    }
    while (old != earlier.end()) lose(*old++);
    block.count = kept;
    block.relinked = std::exchange(block.linked, kept) != kept || relinked != 0;
}

void NarrowPhase::run(std::span<const PairKey> pairs, const BodySet& bodies, const PieceTree& tree,
                      const JointSet& joints, const RigidState& state, const StepTime& time) {
    const std::size_t used =
        std::exchange(used_, std::max<std::size_t>((pairs.size() + block_size - 1) / block_size, 1));
    blocks_.resize(std::max(blocks_.size(), used_));
    contacts_.resize(std::max(contacts_.size(), pairs.size()));
    links_.resize(contacts_.size());
    const std::span earlier = records_in<const RigidContact>(state.awake);
    const auto first_earlier = [&](std::size_t block) {
        if (block == 0 || block == used_) return block == 0 ? earlier.begin() : earlier.end();
        return std::ranges::lower_bound(earlier, pairs[block * block_size], {}, &RigidContact::key);
    };
    parallel_for(static_cast<std::uint32_t>(used_), 1, [&](std::uint32_t begin, std::uint32_t end) {
        PairTester tester(bodies, tree);
        for (std::uint32_t block = begin; block < end; ++block) {
            const std::size_t first = std::size_t{block} * block_size;
            blocks_[block].count =
                collide(pairs.subspan(first, std::min<std::size_t>(block_size, pairs.size() - first)), bodies, tester,
                        joints, contacts_.data() + first);
            carry_over(block, {first_earlier(block), first_earlier(block + 1)}, bodies, time.first);
        }
    });
    if (used != used_ || std::ranges::any_of(blocks(), &Block::relinked)) ++version_;
}

void NarrowPhase::finish(const BodySet& bodies, const PieceTree& tree, RigidState& state, const StepTime& time) {
    const auto contacts_of = [&](std::uint32_t block) {
        return std::span(contacts_.data() + std::size_t{block} * block_size, blocks_[block].count);
    };
    const PairTester tester(bodies, tree);
    std::uint32_t total = 0;
    lingering_.clear();
    for (std::uint32_t number = 0; number < used_; ++number) {
        Block& block = blocks_[number];
        if (block.any_sensor) {
            const std::span contacts = contacts_of(number);
            block.count = 0;
            for (RigidContact contact : contacts) {
                if ((contact.flags & RigidContact::solid) == 0) {
                    if (const auto patch = tester.sense(contact.a, contact.b, (contact.flags & touch_flags) != 0)) {
                        take_patch(contact, *patch);
                        contact.flags |= RigidContact::touches;
                    }
                    if ((contact.flags & touch_flags) == 0) continue;
                }
                contacts[block.count++] = contact;
            }
        }
        block.place = total;
        total += block.count;
        for (const RigidContact& lost : block.lost) {
            if (time.last && (lost.flags & RigidContact::touches) == 0) {
                state.ended.push_back(report_of(lost, state));
            } else {
                lingering_.push_back(lost);
            }
        }
    }
    std::vector<std::uint32_t>& words = state.awake.replace();
    const std::span stored = resize_records<RigidContact>(words, total);
    parallel_for(static_cast<std::uint32_t>(used_), 2, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t block = begin; block < end; ++block)
            std::ranges::copy(contacts_of(block), stored.begin() + blocks_[block].place);
    });
    merge_contacts(lingering_, words);
}

}  // namespace rondo::detail
