#pragma once

#include <map>

#include <rondo/base/time/duration.hpp>
#include <rondo/kit/dialogue/dialogue_line.hpp>
#include <rondo/kit/dialogue/script/bookmark.hpp>

namespace rondo {

/// How a line group or a node group chooses among those whose conditions hold.
enum class Saliency : std::uint8_t {
    first,
    random,
    best,                      ///< The first of those with the most complex conditions.
    best_least_recent,         ///< The best of those that have been chosen least often.
    random_best_least_recent,  ///< Likewise, and any of those that tie.
};

/// What outlasts a conversation. Copy it to another runner to have that go on from the same facts.
struct DialogueMemory {
    std::map<std::string, DialogueValue> variables{};  ///< Those that have been set. An enum's holds its case's name.
    std::map<std::string, int> visits{};               ///< How often each node has been left.
    std::map<std::uint64_t, int> views{};              ///< How often each `once`, and each member of a group, has run.
};

/// A `<<command>>` that a dialogue has come to.
struct DialogueCommand {
    std::string text{};                ///< All of it, with its expressions worked out.
    std::vector<std::string> words{};  ///< Its name, and then its arguments. Quotes keep one together.
    std::vector<std::string> tags{};
    Duration elapsed{};  ///< Since it began, at the scene's time scale. It is 0 on the first tick.
};

namespace detail {

/// A line that has been shown, and where it is written.
struct ShownLine {
    StoryPosition position{};
    DialogueLine line{};
};

/// Where a conversation stands.
struct DialogueState {
    enum class Phase : std::uint8_t { idle, starting, line, options, command, advanced, chosen };
    static constexpr std::size_t max_detours = 256;

    Phase phase = Phase::idle;
    std::string start{};                   ///< The node to begin at.
    StoryPosition here{};                  ///< The line, the options or the command.
    std::vector<StoryPosition> detours{};  ///< Those to come back from, outermost first.
    std::vector<DialogueLine> lines{};     ///< The line, or the options.
    std::optional<ShownLine> question{};   ///< The last line, unless an option has been chosen since.
    DialogueCommand command{};
    int chosen = 0;
    std::uint32_t turn = 0;  ///< Changes whenever it starts, stops or comes to something new.
    std::string error{};

    [[nodiscard]] bool well_formed() const;
};

}  // namespace detail

}  // namespace rondo
