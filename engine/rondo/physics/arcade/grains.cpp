#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/arcade/grains.hpp>

#define RONDO_KERNELS <rondo/physics/arcade/grain_kernels.inl>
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

void Grains::report(std::vector<BodyContact>& contacts) {
    if (pairs.size() == 1) {
        std::size_t kept = 0;
        for (BodyContact& contact : contacts) {
            if (is_only_near(contact)) continue;
            if (&contact != &contacts[kept]) contacts[kept] = contact;
            contacts[kept++].depth = greater(contact.depth, 0);
        }
        contacts.resize(kept);
        return;
    }

    others_ = contacts;
    contacts.clear();
    const auto report_other = [&](const BodyContact& contact) {
        if (!is_only_near(contact)) contacts.emplace_back(contact).depth = greater(contact.depth, 0);
    };
    const auto count = static_cast<std::uint32_t>(pairs.size());
    pairs.resize(count + 3 * most_lanes);
    alignas(64) std::array<BodyContact, report_batch + 1> batch;
    for (std::uint32_t i = 1, other = 0; i < count || other < pairs_before.size();) {
        const std::uint32_t next_other = other < pairs_before.size() ? pairs_before[other] : count;
        if (i == next_other) {
            report_other(others_[other++]);
        } else if (pairs[i].b == 0) {
            report_other(others_[std::bit_cast<std::uint32_t>(pairs[i++].support.y)]);
        } else {
            std::uint32_t end = std::min(i + report_batch, next_other);
            for (std::uint32_t j = i; any_promoted && j < end; ++j) end = pairs[j].b == 0 ? j : end;
            const std::uint32_t kept =
                RONDO_WIDEST(describe_grain_pairs)(shapes.data(), ids.data(), &pairs[i], end - i, batch.data());
            contacts.insert(contacts.end(), batch.begin(), batch.begin() + kept);
            i = end;
        }
    }
}

}  // namespace rondo::detail
