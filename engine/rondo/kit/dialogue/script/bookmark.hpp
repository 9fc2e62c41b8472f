#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace rondo::detail {

struct Story;

/// What a line, a set of options, a command or a detour is known by, so that a save can find it in an edited story.
/// All but the counts are hashes, and saves hold them: a change to how they are made loses players their place.
struct Bookmark {
    /// What only this step has: a line's tag, or one option of a set.
    struct Part {
        std::uint64_t tag = 0;    ///< Its `#line:`, or 0.
        std::uint64_t words = 0;  ///< An option's text, or 0 if another set of the node has that too.

        friend bool operator==(const Part&, const Part&) = default;
    };

    std::vector<Part> parts{};
    std::uint64_t node = 0;    ///< The title.
    std::uint64_t words = 0;   ///< Its text; of options, the first one's.
    std::uint64_t branch = 0;  ///< The options and conditions that it lies under.
    std::uint64_t before = 0;  ///< The statement above it.
    std::uint64_t after = 0;   ///< The statement below it.
    std::uint64_t source = 0;  ///< All that is written in it. While this holds, so do the values worked out for it.
    std::uint32_t twin = 0;    ///< Which it is of those in its node that have the same words.
    std::uint32_t twins = 0;   ///< How many those are.
    std::uint32_t branch_twins = 0;  ///< How many blocks of its node have the same `branch`.

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
};

/// A step of the story, and how to find it again if the story changes.
struct StoryPosition {
    std::uint32_t step = 0;
    Bookmark bookmark{};
};

/// The step that has the bookmark's tag, or the most of its options; or else its words; or else its place between the
/// same two statements, as a line does that has been reworded. Nothing if there is none, or if several are as likely.
[[nodiscard]] std::optional<std::uint32_t> find_step(const Story& story, const StoryPosition& position);

}  // namespace rondo::detail
