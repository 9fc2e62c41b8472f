#include <algorithm>
#include <map>

#include <rondo/base/checksum.hpp>
#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/state/document/list_matching.hpp>

namespace rondo::detail {
namespace {

// A value that more elements have says too little of any to be worth the time.
constexpr std::size_t most_holders = 64;

// A number, a flag or a text inside an element.
struct Leaf {
    std::uint64_t hash = 0;  // of its path and its value
    bool is_text = false;
};

void list_leaves(const Document& part, std::uint64_t path, std::vector<Leaf>& leaves) {
    if (part.kind < Document::Kind::list) {
        const std::uint64_t bits = part.number() ? std::bit_cast<std::uint64_t>(*part.number()) : part.bits;
        leaves.push_back({checksum(bytes_of(part.text), checksum({}, path) ^ bits), part.kind == Document::Kind::text});
    }
    for (std::size_t i = 0; i < part.items.size(); ++i) {
        const bool named = part.kind == Document::Kind::record;
        list_leaves(part.items[i], named ? checksum(bytes_of(part.keys[i]), path) : checksum({}, path + i), leaves);
    }
}

std::vector<Leaf> leaves_of(const Document& element) {
    std::vector<Leaf> leaves;
    list_leaves(element, 0, leaves);
    return leaves;
}

// How alike an old element and a new one are.
struct Similarity {
    std::size_t from = 0;
    std::size_t to = 0;
    double score = 0;
    std::size_t shared = 0;
    bool shares_key = false;
};

}  // namespace

ListMatching::ListMatching(std::span<const std::uint64_t> old, std::span<const std::uint64_t> now)
    : sources_(now.size(), unmatched), taken_(old.size()) {
    // The ends first, so that equal elements keep their order.
    const std::size_t shorter = std::min(old.size(), now.size());
    for (std::size_t i = 0; i < shorter && old[i] == now[i]; ++i) pair(i, i);
    for (std::size_t i = 1; i <= shorter && old[old.size() - i] == now[now.size() - i]; ++i)
        pair(old.size() - i, now.size() - i);

    std::multimap<std::uint64_t, std::size_t> rest;
    for (std::size_t i = 0; i < old.size(); ++i) {
        if (!taken_[i]) rest.emplace(old[i], i);
    }
    for (std::size_t i = 0; i < now.size(); ++i) {
        const auto same = rest.lower_bound(now[i]);
        if (same != rest.end() && same->first == now[i] && pair(same->second, i)) rest.erase(same);
    }
}

bool ListMatching::has_leftovers() const {
    return std::ranges::contains(sources_, unmatched) && std::ranges::contains(taken_, false);
}

void ListMatching::pair_similar(std::span<const Document* const> old, std::span<const Document> now) {
    std::map<std::uint64_t, std::vector<std::size_t>> holders;
    for (std::size_t from = 0; from < old.size(); ++from) {
        for (const Leaf& leaf : leaves_of(*old[from])) holders[leaf.hash].push_back(from);
    }

    std::vector<Similarity> candidates;
    for (std::size_t to = 0; to < now.size(); ++to) {
        if (sources_[to] != unmatched) continue;
        const std::vector<Leaf> leaves = leaves_of(now[to]);
        std::map<std::size_t, Similarity> alike;
        std::size_t telling = 0;
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            const std::vector<std::size_t>& places = holders[leaves[i].hash];
            if (places.size() > most_holders) continue;
            ++telling;
            // What names an element is rare, is often a text, and often comes first.
            const double weight = (leaves[i].is_text ? 2 : 1) * (1 + 1 / static_cast<double>(i + 2));
            for (const std::size_t from : places) {
                if (taken_[from]) continue;
                Similarity& pairing = alike.try_emplace(from, Similarity{from, to}).first->second;
                pairing.score += weight / static_cast<double>(places.size());
                pairing.shared += 1;
                pairing.shares_key = pairing.shares_key || places.size() == 1;
            }
        }
        for (const auto& [from, pairing] : alike) {
            if (pairing.shares_key || 2 * pairing.shared > telling) candidates.push_back(pairing);
        }
    }

    compact_sort(candidates, {}, [](const Similarity& pairing) {
        const auto [first, last] = std::minmax(pairing.from, pairing.to);
        return std::tuple(-pairing.score, last - first, pairing.to, pairing.from);
    });
    for (const Similarity& pairing : candidates) pair(pairing.from, pairing.to);
}

void ListMatching::pair_by_position() {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        if (i == 0 || sources_[i - 1] != unmatched) pair(i == 0 ? 0 : sources_[i - 1] + 1, i);
    }
}

bool ListMatching::pair(std::size_t from, std::size_t to) {
    if (from >= taken_.size() || taken_[from] || sources_[to] != unmatched) return false;
    sources_[to] = from;
    taken_[from] = true;
    return true;
}

}  // namespace rondo::detail
