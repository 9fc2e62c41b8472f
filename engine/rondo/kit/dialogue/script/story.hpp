#pragma once

#include <string>
#include <vector>

#include <rondo/assets/data/data.hpp>
#include <rondo/kit/dialogue/dialogue_value.hpp>
#include <rondo/kit/dialogue/script/bookmark.hpp>

// All of a game's `.yarn` files, compiled. Parts refer to each other by their index in the `Story`. Paks hold the
// numbers of the enumerators, so add new ones at the end. The words of lines are in the string tables.
namespace rondo::detail {

inline constexpr PakKind story_kind = pak_kind("YARN");
inline constexpr std::string_view story_name = "story";

/// Where something is written.
struct StorySite {
    std::uint32_t file = 0;
    std::uint32_t line = 0;  ///< From 1.
};

struct StoryExpression {
    // clang-format off
    enum class Op : std::uint8_t {
        constant, variable, call,
        negate, logical_not,
        multiply, divide, remainder, add, subtract, less, less_equal, greater, greater_equal, equal, not_equal,
        logical_and, logical_or, logical_xor,
    };
    // clang-format on
    /// Of operators and calls inside one another, those of smart variables included.
    static constexpr int max_depth = 256;

    Op op = Op::constant;
    StorySite site{};
    DialogueValue value{};  ///< The constant, or the name of the variable or the function.
    std::vector<std::uint32_t> operands{};
    std::uint32_t variable = 0;
};

struct StoryVariable {
    struct Case {
        std::string name;
        DialogueValue raw;
    };

    std::string name;                        ///< With its `$`.
    DialogueValue initial{};                 ///< Which also gives its kind.
    std::optional<std::uint32_t> formula{};  ///< Of a smart variable.
    std::vector<Case> cases{};               ///< If its type is an enum.
};

/// What must hold for something to run.
struct StoryGuard {
    std::vector<std::uint32_t> conditions{};
    bool once = false;
    std::uint32_t complexity = 0;
    /// What its views are counted under, if they are. They are written under a few names and read under many, so that a
    /// count outlasts an edit.
    std::vector<std::uint64_t> written_as{};
    std::vector<std::uint64_t> read_as{};
};

/// A line, an option, a command, a member of a group, or the test of an `if`.
struct StoryChoice {
    StoryGuard guard{};
    std::uint32_t target = 0;  ///< The step that it leads to.
    std::string key{};
    std::vector<std::uint32_t> values{};
    std::vector<std::string> pieces{};  ///< A command's text before, between and after its values.
    std::vector<std::string> tags{};
};

struct StoryStep {
    enum class Op : std::uint8_t {
        line,     ///< Shows its one choice.
        command,  ///< Hands its one choice to the game.
        options,  ///< Has the player choose. If they do not, it goes on at `next`, as most steps do.
        group,    ///< Has the saliency strategy choose.
        branch,   ///< Takes the first choice whose guard holds.
        go_on,    ///< Does nothing else.
        set,      ///< Gives `variable` the value of `expression`.
        call,     ///< Works out `expression`.
        jump,     ///< To the node that `expression` names.
        detour,
        leave,  ///< Ends its node.
        stop,
    };

    Op op = Op::stop;
    StorySite site{};
    std::uint32_t node = 0;
    std::uint32_t next = 0;
    std::uint32_t expression = 0;
    std::uint32_t variable = 0;
    std::vector<StoryChoice> choices{};
    Bookmark bookmark{};  ///< Only for a step that a conversation can rest at.
};

/// The steps of a node's body, an option or a clause, with those of the blocks inside it.
struct StoryBlock {
    std::uint64_t node = 0;  ///< As the bookmarks of its own steps have them.
    std::uint64_t branch = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// A node. A node group is one whose first step chooses among the others of its title.
struct StoryNode {
    struct Header {
        std::string name;
        std::string text;
    };

    std::string name;  ///< The title; for a member of a group "Title.subtitle", or nothing.
    std::string title;
    std::uint32_t entry = 0;
    bool is_group = false;
    bool tracked = true;
    std::vector<Header> headers{};
};

struct Story {
    static constexpr std::uint32_t version = 1;

    std::vector<std::string> files;        ///< Under the assets folder.
    std::vector<StoryVariable> variables;  ///< In order of their names.
    std::vector<StoryNode> nodes;          ///< Likewise.
    std::vector<StoryExpression> expressions;
    std::vector<StoryStep> steps;
    std::vector<StoryBlock> blocks;

    /// By its name, or null.
    [[nodiscard]] const StoryNode* node(std::string_view name) const;
    [[nodiscard]] const StoryVariable* variable(std::string_view name) const;
};

/// A pak's entry, and the reverse. What is read has no index that is out of range.
[[nodiscard]] Bytes write_story(const Story& story);
[[nodiscard]] Expected<Story> read_story(ByteView entry);

/// How the catalogue makes it.
[[nodiscard]] Expected<void*> create_story(ByteView entry);
template <>
inline constexpr DataReader data_reader<Story>{story_kind, create_story, destroy_boxed<Story>};

}  // namespace rondo::detail
