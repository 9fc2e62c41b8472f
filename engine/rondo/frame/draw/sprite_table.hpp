#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/frame/draw/quad.hpp>

namespace rondo::detail {

/// The rows that stay on the GPU: the placeholder, the named sprites in order of their hashes, then the glyphs.
struct SpriteTable {
    static constexpr std::uint32_t placeholder = 0;

    /// A place in the index. Each hash has two that it may take.
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t row = placeholder;
    };

    /// The index, borrowed: small enough to keep beside a hot loop.
    struct Finder {
        const Slot* slots;
        std::uint64_t mask;

        /// The row, or `placeholder` if it is not in the index. It has no branch to mispredict when names come at
        /// random.
        [[nodiscard]] std::uint32_t operator()(std::uint64_t hash) const {
            const auto row_in = [hash](const Slot& slot) {
                return slot.row & (0U - static_cast<std::uint32_t>(slot.hash == hash));
            };
            return row_in(slots[hash & mask]) | row_in(slots[(hash >> 32) & mask]);
        }
    };

    std::vector<Cut> cuts{{.texels = {0, 0, 16, 16}, .page = Cut::checkered}};
    std::vector<std::uint64_t> hashes{0};  ///< Of the named rows.
    std::vector<std::string> names{""};    ///< Of the named rows.
    std::vector<Slot> slots{};
    std::uint64_t source = 0;  ///< The identity of the pak that it was read from.

    /// Fills `slots`, once the names are all there. The rare name that finds no room is left to `find`.
    void index();
    [[nodiscard]] Finder finder() const { return {slots.data(), slots.size() - 1}; }
    /// The row of any name, or `placeholder`; a binary search.
    [[nodiscard]] std::uint32_t find(std::uint64_t hash) const;
};

}  // namespace rondo::detail
