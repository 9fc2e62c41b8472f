#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/grains.hpp>

#define RONDO_KERNELS "rondo/physics/arcade/grain_kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

namespace rondo::detail {
namespace {

bool is_only_near(const BodyContact& contact) {
    return contact.depth < -contact_skin && contact.impulse == 0 && contact.time == 1 && !contact.crushing();
}

}  // namespace

void Grains::clear() {
    shapes.assign(1, {});
    motions.assign(1, {});
    ids.assign(1, {});
    any_friction = false;
    pairs.assign(1, {});
    olds.assign(1, 0);
    any_promoted = false;
    pairs_before.clear();
}

ContactConstraint Grains::promote(GrainPair& pair, std::vector<BodyContact>& contacts) {
    const auto [support, first, second] = pair;
    const GrainShape& a = shapes[first];
    const GrainShape& b = shapes[second];
    pair = {{0, std::bit_cast<float>(static_cast<std::uint32_t>(contacts.size()))}};
    any_promoted = true;
    const Vec2 offset = a.pos - b.pos;
    const float length = offset.length();
    const float gap = length - (a.radius + b.radius);
    const Vec2 normal = length > 1e-12f ? offset / length : Vec2{-1, 0};
    contacts.emplace_back(ids[first], ids[second], ContactPhase::begin, normal, a.pos - normal * (a.radius + gap / 2),
                          -gap);
    return {.normal = normal,
            .gap = gap,
            .mass = 1 / (motions[first].inverse_mass + motions[second].inverse_mass),
            .friction = greater(a.friction, b.friction),
            .support = support};
}

void Grains::report(std::vector<BodyContact>& others, std::size_t earlier, std::vector<BodyContact>& result) {
    if (!any_pairs()) {
        std::size_t kept = 0;
        for (BodyContact& contact : others) {
            if (is_only_near(contact)) continue;
            if (&contact != &others[kept]) others[kept] = contact;
            others[kept++].depth = greater(contact.depth, 0);
        }
        others.resize(kept);
        result.swap(others);
        return;
    }

    // What `result` held is written over, which spares clearing it first.
    std::size_t kept = 0;
    const auto room = [&] {
        if (result.size() <= kept + report_batch) result.resize(kept + 2 * std::size_t{report_batch});
        return &result[kept];
    };
    const auto report_other = [&](const BodyContact& contact) {
        if (is_only_near(contact)) return;
        (*room() = contact).depth = greater(contact.depth, 0);
        other_places_.push_back(static_cast<std::uint32_t>(kept++));
    };
    const auto count = static_cast<std::uint32_t>(pairs.size());
    pairs.resize(count + 3 * most_lanes);
    olds.resize(count + most_lanes);
    stayed_.assign(earlier + 1, 0);
    other_places_.clear();
    for (std::uint32_t i = 1, other = 0; i < count || other < pairs_before.size();) {
        const std::uint32_t next_other = other < pairs_before.size() ? pairs_before[other] : count;
        if (i == next_other) {
            report_other(others[other++]);
        } else if (pairs[i].b == 0) {
            report_other(others[std::bit_cast<std::uint32_t>(pairs[i++].support.y)]);
        } else {
            std::uint32_t end = std::min(i + report_batch, next_other);
            for (std::uint32_t j = i; any_promoted && j < end; ++j) end = pairs[j].b == 0 ? j : end;
            BodyContact* const to = room();
            kept += RONDO_WIDEST(describe_grain_pairs)(*this, i, end - i, stayed_.data(), to);
            i = end;
        }
    }
    result.resize(kept);
}

void Grains::finish_phases(std::span<const BodyContact> earlier, std::vector<BodyContact>& result) const {
    auto other = other_places_.begin();
    for (auto gone = stayed_.begin(); (gone = std::find(gone + 1, stayed_.end(), 0)) != stayed_.end();) {
        const BodyContact& old = earlier[gone - stayed_.begin() - 1];
        while (other != other_places_.end() && comes_before(result[*other], old)) ++other;
        if (other != other_places_.end() && same_pair(result[*other], old)) {
            result[*other++].phase = ContactPhase::stay;
        } else {
            result.emplace_back(old).phase = ContactPhase::end;
        }
    }
}

}  // namespace rondo::detail
