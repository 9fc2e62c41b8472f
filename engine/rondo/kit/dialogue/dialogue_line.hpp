#pragma once

#include <string>
#include <vector>

#include <rondo/assets/phrase.hpp>
#include <rondo/kit/dialogue/dialogue_value.hpp>

namespace rondo {

class Catalog;

/// A part of a line that markup names, as `[wave size=2]` does.
struct MarkupRange {
    struct Property {
        std::string name;
        DialogueValue value;
    };

    std::string name;
    std::size_t start = 0;   ///< In bytes of `DialogueText::text`.
    std::size_t length = 0;  ///< 0 for one that closes itself.
    std::vector<Property> properties{};

    /// The value of a property, or null. That of `[wave=2]` is called "wave".
    [[nodiscard]] const DialogueValue* property(std::string_view called) const;
};

/// A line in one language, ready to draw. It is no part of the state.
struct DialogueText {
    std::string text;                 ///< All of it, with the speaker's name and without markup.
    std::string speaker;              ///< Empty if it has none.
    std::vector<MarkupRange> ranges;  ///< In the order in which they open. The speaker's is called "character".
    bool right_to_left = false;       ///< As its language is written.
    /// The start and the length of each value that may run the other way, such as a player's name.
    std::vector<std::pair<std::size_t, std::size_t>> values{};

    /// The end of `text` that follows the speaker's name.
    [[nodiscard]] std::string_view speech() const;
    /// All of it, for `c.text` and `measure`, with those of its ranges that are marks of rich text. `[b]` is `[bold]`.
    [[nodiscard]] Phrase rich() const;
    /// Likewise, the speech alone.
    [[nodiscard]] Phrase rich_speech() const;
};

/// A line or an option as the state keeps it, which is the same in every language.
struct DialogueLine {
    std::string key{};                    ///< In the string tables, such as "line:greeting".
    std::vector<DialogueValue> values{};  ///< Of its `{expressions}`, which are the arguments {0}, {1} and so on.
    std::vector<std::string> tags{};      ///< Without their `#`.
    bool available = true;                ///< False for an option whose condition failed.

    /// Its text in the language in use, for `draw`. It is empty if the line has since left the story, or has gained or
    /// lost an expression.
    [[nodiscard]] DialogueText localized(const auto& context) const
        requires requires { context.assets.language(); }
    {
        return localized(context.assets);
    }
    [[nodiscard]] DialogueText localized(const Catalog& assets) const;
    /// Its text in one language; with an empty tag, as the writer has it. A tick may keep what it works out from that.
    [[nodiscard]] DialogueText localized(const Catalog& assets, std::string_view language) const;
    /// What follows the colon in a tag such as `#mood:cross`; empty for a plain `#mood`, and nothing if it has neither.
    [[nodiscard]] std::optional<std::string_view> tag(std::string_view name) const;
};

}  // namespace rondo
