#pragma once

#include <cstdint>
#include <vector>

namespace rondo::detail {

/// Which places of a `Pool` are in use, and their generations: all of a pool that does not depend on its type.
class IndexAllocator {
public:
    /// Takes a free place, or the one after the last, and returns its index.
    std::uint32_t take();
    /// Ends the life of a place in use. It is not taken again until `settle`.
    void retire(std::uint32_t index);
    /// Frees the retired places, and makes the taken ones old.
    void settle();

    /// Odd while the place is in use.
    [[nodiscard]] std::uint32_t generation(std::uint32_t index) const { return marks_[index] & ~fresh; }
    [[nodiscard]] bool in_use(std::uint32_t index) const { return (marks_[index] & 1) != 0; }
    /// Whether it was already in use at the last `settle`.
    [[nodiscard]] bool settled(std::uint32_t index) const { return (marks_[index] & (fresh | 1)) == 1; }
    [[nodiscard]] bool holds(std::uint32_t index, std::uint32_t wanted) const {
        return index < end() && in_use(index) && generation(index) == wanted;
    }
    [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(marks_.size()); }
    [[nodiscard]] std::uint32_t used() const {
        return end() - static_cast<std::uint32_t>(free_.size() + retired_.size());
    }
    [[nodiscard]] const std::vector<std::uint32_t>& retired() const { return retired_; }

    /// Whether each place is either in use or listed once as not.
    [[nodiscard]] bool well_formed() const;

    void reflect(auto& field) {
        field("marks", marks_);
        field("free", free_);
        field("taken", taken_);
        field("retired", retired_);
    }

private:
    static constexpr std::uint32_t fresh = 1U << 31;

    std::vector<std::uint32_t> marks_;  // a generation, and `fresh` until the next settle
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> taken_;
    std::vector<std::uint32_t> retired_;
};

}  // namespace rondo::detail
