#pragma once

#include <map>

#include <rondo/kit/dialogue/script/story.hpp>

// What `.yarn` files say, as the parser leaves it for the type checker and the code generator. Expressions are already
// in their final form, in one list in which each comes after its operands.
namespace rondo::yarn {

using Site = detail::StorySite;
using Expression = detail::StoryExpression;
using ExpressionId = std::uint32_t;
using ValueKind = DialogueValue::Kind;

/// The text of a line, an option or a command, with its tags.
struct Text {
    std::string message{};              ///< A line's, as a string table has it.
    std::vector<std::string> pieces{};  ///< A command's, round its values.
    std::vector<ExpressionId> values{};
    std::vector<std::string> tags{};
    std::string key{};     ///< In the string tables.
    bool tagged = false;   ///< Whether that is its own `#line:` tag.
    bool shadows = false;  ///< Whether it is another line's.
};

struct Statement;

/// Statements, and what leads to them: an option, a line of a group, or a clause of an `if`.
struct Branch {
    Site site{};
    std::string source{};  ///< Its first line, as it is written.
    std::string words{};   ///< What tells it from others: that without its tags, its condition and its comment.
    detail::StoryGuard guard{};
    Text text{};
    std::vector<Statement> body;
};

struct Statement {
    detail::StoryStep::Op op{};
    std::vector<Branch> branches{};  ///< One at least.
    ExpressionId expression = 0;
    ExpressionId variable = 0;  ///< That a `set` changes.
};

struct Node {
    std::string title{};
    std::string subtitle{};
    std::vector<detail::StoryNode::Header> headers{};
    bool in_group = false;  ///< Whether it has a `when`.
    bool tracked = true;
    Branch content{};
};

struct Declaration {
    ExpressionId variable = 0;
    ExpressionId value = 0;
    std::string type{};  ///< After `as`.
    bool smart = false;  ///< Whether the value is more than a bare constant.
};

struct Enum {
    Site site{};
    std::string name{};
    std::vector<detail::StoryVariable::Case> cases{};
};

/// `Food.Apple`, or `.Apple`.
struct CaseName {
    std::string type;
    std::string name;
};

/// What a statement asks of an expression's type.
struct Demand {
    std::optional<ValueKind> kind{};  ///< Or else that of `variable`.
    std::string_view by{};            ///< The statement, for a message.
    ExpressionId variable = 0;
};

/// A function of the game's own, as the manifest lists it.
struct Signature {
    std::uint32_t file = 0;
    std::vector<std::string> parameters{};
    std::string result{};  ///< Empty if it returns nothing.
};

/// A line or an option, for the string tables.
struct Spoken {
    Site site;
    Text text;
};

struct Project {
    struct File {
        std::string path;  ///< For messages.
        std::string name;  ///< Under the assets folder.
    };
    static constexpr std::size_t max_messages = 50;

    std::vector<File> files;
    std::vector<Node> nodes;
    std::vector<Expression> expressions;
    std::map<ExpressionId, CaseName> case_names;  ///< Of constants that have no value yet.
    std::map<ExpressionId, Demand> demands;
    std::vector<Declaration> declarations;
    std::vector<Enum> enums;
    std::vector<Spoken> lines;
    std::map<std::string, Signature> functions;  ///< If it has any, the story may call no others of the game's.
    std::vector<std::string> commands;           ///< Likewise.
    std::vector<Error> errors;
    std::vector<std::string> notes;

    /// Each adds a line that begins with the file and the line, up to `max_messages`.
    void refuse(Site site, std::string_view cause);
    void note(Site site, std::string_view cause);
    /// "line 3", and its file if that is not `from`'s.
    [[nodiscard]] std::string place_of(Site site, Site from) const;
};

/// Adds a text to a hash. Saves hold what this gives.
[[nodiscard]] std::uint64_t hash_with(std::uint64_t before, std::string_view text);

}  // namespace rondo::yarn
