#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <rondo/physics/arcade/body_contact.hpp>

namespace rondo::detail {

/// A list that its copies share until one of them is written to. A step replaces the contacts that are awake and leaves
/// the others alone, so a snapshot need copy neither.
class SharedWords {
public:
    using value_type = std::uint32_t;

    [[nodiscard]] const std::uint32_t* data() const { return words_ ? words_->data() : nullptr; }
    [[nodiscard]] std::size_t size() const { return words_ ? words_->size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    void clear() { words_.reset(); }
    void push_back(std::uint32_t word) { edit().push_back(word); }

    /// The words, to write to.
    [[nodiscard]] std::vector<std::uint32_t>& edit();
    /// As `edit`, for one who will overwrite them all.
    [[nodiscard]] std::vector<std::uint32_t>& replace();

private:
    std::shared_ptr<std::vector<std::uint32_t>> words_;
};

/// What `Contacts` remembers of rigid bodies. The records of step/records.hpp are kept as words, so that a game without
/// rigid bodies has no tables for them, and one with them copies, hashes and stores each list in one piece.
struct RigidState {
    std::vector<std::uint32_t> slots{};  ///< A `Slot` for each convex piece.
    SharedWords awake{};                 ///< The `RigidContact`s of the last step, in the order of their keys.
    SharedWords resting{};               ///< Those whose sides are both still, which no step reads or writes.
    std::vector<BodyContact> ended{};    ///< Those that touched, and are now in neither list.
    Vec2 gravity{};
    std::uint32_t serials = 0;     ///< The last that a body was given.
    std::uint32_t first_grid = 0;  ///< Its group.
    std::uint32_t settling = 0;    ///< Not 0 if some of `awake` may belong in `resting`.

    /// Whether the records are whole and finite, and refer only to each other.
    [[nodiscard]] bool well_formed() const;
};

/// The groups between which contacts are wanted.
struct ContactChoice {
    std::uint64_t first = ~std::uint64_t{0};
    std::uint64_t second = ~std::uint64_t{0};
    bool changes_only = false;  ///< Whether a pair that stays may be left out.
};

/// The chosen contacts among `pairs` and those of rigid bodies, in the order of `Contacts::all`.
[[nodiscard]] std::vector<BodyContact> list_contacts(std::span<const BodyContact> pairs, const RigidState& state,
                                                     const ContactChoice& choice);

}  // namespace rondo::detail
