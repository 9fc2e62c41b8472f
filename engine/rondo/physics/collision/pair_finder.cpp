#include <algorithm>
#include <cstddef>

#include <rondo/physics/collision/pair_finder.hpp>

#define RONDO_KERNELS "rondo/physics/collision/pair_kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

namespace rondo::detail {
namespace {

constexpr float proxy_room = 0.5f;  // pixels
// For each pixel of a proxy's reach, more than the rounding of a test.
constexpr float proxy_rounding = 1e-5f;

bool stays_within(const Proxy& proxy, const Proxy& roomy) {
    const Vec2 moved = absolute(proxy.center - roomy.center);
    const Vec2 grown = proxy.extent - roomy.extent;
    const float excess = moved.x + moved.y + greater(proxy.reach - roomy.reach, greater(grown.x, grown.y));
    return proxy.reach == 0 || (excess < -contact_skin - proxy_rounding * roomy.reach && proxy.layer == roomy.layer &&
                                proxy.mask == roomy.mask);
}

}  // namespace

// Says whether they are few enough to be tested against each other.
bool PairFinder::find_strays() {
    if (roomy_.size() != proxies_.size()) return false;
    const std::size_t most = std::min<std::size_t>(proxies_.size() / 16, 192);
    for (std::uint32_t i = 0; i < proxies_.size() && strays_.size() <= most; ++i) {
        if (!stays_within(proxies_[i], roomy_[i])) strays_.push_back(i);
    }
    return strays_.size() <= most;
}

void PairFinder::remember() {
    roomy_.assign(proxies_.begin(), proxies_.end());
    SizeHistogram sizes;
    for (Proxy& proxy : roomy_) {
        const float room = proxy.reach == 0 ? 0 : proxy_room + 2 * proxy_rounding * proxy.reach;
        proxy.reach += room;
        proxy.extent += Vec2{room, room};
        sizes.low = {lesser(sizes.low.x, proxy.center.x), lesser(sizes.low.y, proxy.center.y)};
        sizes.high = {greater(sizes.high.x, proxy.center.x), greater(sizes.high.y, proxy.center.y)};
        ++sizes.counts[SizeHistogram::class_of(proxy.reach)];
    }
    near_.clear();
    broad_phase_.find_pairs(roomy_, sizes, near_);
    broad_phase_.sort_pairs(near_, static_cast<std::uint32_t>(roomy_.size()));
    age_ = 0;
}

void PairFinder::recall(std::vector<PairKey>& pairs) {
    broad_phase_.follow(proxies_);
    others_ = pairs;
    for (auto stray = strays_.begin(); stray != strays_.end(); ++stray) {
        broad_phase_.find_pairs_of(*stray, others_);
        for (auto other = strays_.begin(); other != stray; ++other) {
            if (overlap(proxies_[*stray], proxies_[*other]) != 0) others_.push_back(pair_key(*other, *stray));
        }
    }
    std::erase_if(others_, [](PairKey pair) { return first_of(pair) == second_of(pair); });
    broad_phase_.sort_pairs(others_, static_cast<std::uint32_t>(proxies_.size()));

    pairs.resize(near_.size() + others_.size());
    others_.push_back(~PairKey{0});
    // The last pair is repeated to fill its word.
    const std::size_t count = near_.size();
    touching_.resize((count + most_lanes - 1) / most_lanes);
    if (count > 0) near_.resize(touching_.size() * most_lanes, PairKey{near_.back()});
    RONDO_WIDEST(test_pairs)(proxies_.data(), near_.data(), touching_.size(), touching_.data());
    near_.resize(count);

    const PairKey* const near = near_.data();
    const std::uint16_t* const touching = touching_.data();
    const PairKey* other = others_.data();
    PairKey* end = pairs.data();
    for (std::size_t i = 0; i < count; ++i) {
        const PairKey pair = near[i];
        while (*other < pair) *end++ = *other++;
        *end = pair;
        end += unsigned{touching[i / most_lanes]} >> i % most_lanes & unsigned{*other != pair};
    }
    while (other != &others_.back()) *end++ = *other++;
    pairs.resize(end - pairs.data());
}

void PairFinder::complete(std::span<const Proxy> proxies, const SizeHistogram& sizes, std::vector<PairKey>& pairs) {
    // What is remembered for fewer steps has cost more than it saved.
    constexpr int worthwhile = 4;
    constexpr int pause = 32;
    proxies_ = proxies;
    strays_.clear();
    if (!roomy_.empty() && !find_strays()) {
        strays_.clear();
        roomy_.clear();
        wait_ = age_ < worthwhile ? pause : 0;
    }
    wait_ = std::max(wait_ - 1, 0);
    if (roomy_.empty() && crowded_ && wait_ == 0) remember();

    if (roomy_.empty()) {
        broad_phase_.find_pairs(proxies, sizes, pairs);
        broad_phase_.sort_pairs(pairs, static_cast<std::uint32_t>(proxies.size()));
    } else {
        age_ += age_ < worthwhile ? 1 : 0;
        recall(pairs);
    }
    crowded_ = proxies.size() >= 256 && pairs.size() > proxies.size() && pairs.size() < 8 * proxies.size();
}

void PairFinder::find_pairs_of(std::uint32_t index, std::vector<PairKey>& pairs) const {
    broad_phase_.find_pairs_of(index, pairs);
    for (const std::uint32_t stray : strays_) {
        if (overlap(proxies_[index], proxies_[stray]) != 0) pairs.push_back(pair_key(index, stray));
    }
}

}  // namespace rondo::detail
