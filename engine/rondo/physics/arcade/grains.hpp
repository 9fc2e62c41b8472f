#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/always_inline.hpp>
#include <rondo/physics/arcade/body_contact.hpp>
#include <rondo/physics/arcade/contact_constraint.hpp>

// Most of a large heap is slow, dynamic circles that do not bounce. A pair of those takes 16 bytes until the step ends,
// where any other pair takes a `BodyContact` and a `ContactConstraint`.
namespace rondo::detail {

/// Such a circle, where the sub-step's move left it. Vectors read each of these structs as four floats.
struct GrainShape {
    Vec2 pos{};
    float radius = 0;
    float friction = 0;
};
struct GrainMotion {
    Vec2 vel{};
    float inverse_mass = 0;
    float gravity_scale = 0;
};

/// Two grains that touch or nearly do.
struct GrainPair {
    Vec2 support{};  ///< The last tick's, and then this one's.
    std::uint32_t a = 0;
    std::uint32_t b =
        0;  ///< Both are 0 once it has been promoted, and `support.y` has the bits of its contact's number.
};

/// The pairs from `begin` up to `end`.
struct PairRun {
    std::uint32_t begin;
    std::uint32_t end;
};

/// So many pairs are reported at a time.
inline constexpr std::uint32_t report_batch = 128;

/// A sub-step's grains, and their pairs in the order of their ids. The first of each is a blank, which fills out
/// vectors.
struct Grains {
    std::vector<GrainShape> shapes;
    std::vector<GrainMotion> motions;
    std::vector<BodyId> ids;
    bool any_friction = false;
    std::vector<GrainPair> pairs;
    /// For each pair, its place among the last sub-step's contacts, from 1; or 0 if it had none.
    std::vector<std::uint32_t> olds;
    bool any_promoted = false;
    /// For each of the other contacts, how many of `pairs` come before it.
    std::vector<std::uint32_t> pairs_before;

    void clear();
    /// Gives its number.
    RONDO_ALWAYS_INLINE std::uint32_t add(const Body& body, BodyId id) {
        shapes.emplace_back(body.pos, body.radius, body.friction);
        motions.emplace_back(body.vel, 1 / body.mass, body.gravity_scale);
        ids.emplace_back(id);
        any_friction |= body.friction > 0;
        return static_cast<std::uint32_t>(ids.size() - 1);
    }
    /// Gives a pair a contact at the end of `contacts`, and a constraint, for the steps that need them.
    [[nodiscard]] ContactConstraint promote(GrainPair& pair, std::vector<BodyContact>& contacts);
    [[nodiscard]] bool any_pairs() const { return pairs.size() > 1; }
    /// Replaces `result` by the pairs and the `others`, but for those that were only near and pushed nothing. Pairs get
    /// their phases since the last sub-step, which had `earlier` contacts.
    void report(std::vector<BodyContact>& others, std::size_t earlier, std::vector<BodyContact>& result);
    /// After that, gives the others their phases too, and adds the contacts that have ended.
    void finish_phases(std::span<const BodyContact> earlier, std::vector<BodyContact>& result) const;

private:
    std::vector<std::uint8_t> stayed_;         // by the numbers in `olds`
    std::vector<std::uint32_t> other_places_;  // in the result
};

}  // namespace rondo::detail
