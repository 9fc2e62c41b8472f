#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/collision/broad_phase.hpp>

namespace rondo::detail {

/// Gives the same pairs as `BroadPhase`, and sooner while a heap lies still. It then keeps the pairs of proxies with a
/// little room round them (a Verlet list), and searches only for the few that have strayed out of theirs.
class PairFinder {
public:
    /// Adds every pair of proxies that overlap to `pairs`, and sorts them all. It borrows the proxies.
    void complete(std::span<const Proxy> proxies, const SizeHistogram& sizes, std::vector<PairKey>& pairs);
    /// As `BroadPhase::find_pairs_of`.
    void find_pairs_of(std::uint32_t index, std::vector<PairKey>& pairs) const;

private:
    [[nodiscard]] bool find_strays();
    void remember();
    void recall(std::vector<PairKey>& pairs);

    BroadPhase broad_phase_;
    std::span<const Proxy> proxies_;
    std::vector<Proxy> roomy_;             // empty unless it remembers
    std::vector<PairKey> near_;            // of those, in order
    std::vector<std::uint16_t> touching_;  // a bit for each
    std::vector<std::uint32_t> strays_;
    std::vector<PairKey> others_;
    bool crowded_ = false;
    int age_ = 0;   // in steps, of what it remembers
    int wait_ = 0;  // steps until it tries to again
};

}  // namespace rondo::detail
