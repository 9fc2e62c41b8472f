#pragma once

#include <span>
#include <vector>

#include <rondo/state/document/document.hpp>

namespace rondo::detail {

/// Works out which element of a list, as it was stored, each element of the edited list is. Each step pairs only those
/// that the steps before have left.
class ListMatching {
public:
    static constexpr std::size_t unmatched = ~std::size_t{0};

    /// Pairs the elements that have equal hashes.
    ListMatching(std::span<const std::uint64_t> old, std::span<const std::uint64_t> now);

    /// Whether both lists have elements that are not paired.
    [[nodiscard]] bool has_leftovers() const;
    /// Pairs those that share a value which no other element has, such as a name, or else most of their values.
    /// Of `now`, it reads only those that are not paired.
    void pair_similar(std::span<const Document* const> old, std::span<const Document> now);
    /// Takes each for the old element that stood after its neighbour.
    void pair_by_position();

    /// The place in the old list of an element of the new, or `unmatched`.
    [[nodiscard]] std::size_t source_of(std::size_t place) const { return sources_[place]; }

private:
    bool pair(std::size_t from, std::size_t to);

    std::vector<std::size_t> sources_;
    std::vector<bool> taken_;
};

}  // namespace rondo::detail
