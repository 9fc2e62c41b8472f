#pragma once

#include <map>
#include <set>

#include "cook/atlas.hpp"

namespace rondo::cook {

/// All of a game's strings, borrowed from their products.
struct StringIndex {
    struct Text {
        const Source* source = nullptr;
        const Products::Translation* string = nullptr;
        bool is_msgid = false;  ///< Whether it is only what a `.po` file says that it translates.

        [[nodiscard]] const std::string& message() const {
            return is_msgid ? string->original : string->text.empty() ? string->draft : string->text;
        }
    };
    using Texts = std::map<std::string, Text, std::less<>>;  ///< By key.

    std::string stand_in;  ///< The language that stands in for the others.
    std::map<std::string, Texts, std::less<>> languages;
    std::map<std::string, Texts, std::less<>> drafts;  ///< Translators' work that the game does not show, by language.
    /// Those of the drafts that were finished, but whose originals have other arguments now.
    std::set<const Products::Translation*> withdrawn;

    /// `language` is the manifest's. A `.po` file's msgid counts as its text for a key that no table gives it.
    StringIndex(std::span<const Products* const> imports, const std::string& language);

    /// Whether its original has changed since a `.po` file translated it.
    [[nodiscard]] bool is_outdated(const Text& text) const;
};

/// Adds the strings that depend on other files: those of `.po` files, and the pseudo-language if that is asked for.
void add_derived_strings(std::span<const Cooked* const> sources, const LinkOptions& options, detail::PakWriter& pak);

}  // namespace rondo::cook
