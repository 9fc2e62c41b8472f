#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <rondo/frame/asset_id.hpp>

namespace rondo {

class Catalog;
struct PhraseArgument;
struct PhraseOrText;

namespace detail {
class PhraseWording;
}

/// Words to keep in the state: plain text, or what `phrase` makes of a string table's key and its arguments. It becomes
/// a language's text only in `localized`, so the state is the same in every language.
///
/// It is also a `std::string`, which holds the plain text or the key's name. So a game that has no string tables can
/// search and draw a line of dialogue without knowing of phrases.
class Phrase : public std::string {
public:
    Phrase();
    /// Plain text, which is shown as it is in every language.
    Phrase(std::string text);
    Phrase(const char* text);
    explicit Phrase(std::string_view text);
    // These cannot be defined here, where `PhraseArgument` is incomplete.
    Phrase(const Phrase& other);
    Phrase(Phrase&& other) noexcept;
    Phrase& operator=(const Phrase& other);
    Phrase& operator=(Phrase&& other) noexcept;
    template <std::same_as<std::string_view> View>
    Phrase& operator=(View text) {
        *this = Phrase(text);
        return *this;
    }
    ~Phrase();

    /// Its text in the language in use, with any marks as they are written. `c.text` takes the phrase itself.
    [[nodiscard]] std::string localized(const auto& context) const
        requires requires { context.assets.language(); }
    {
        return localized(context.assets);
    }
    [[nodiscard]] std::string localized(const Catalog& assets) const;
    /// Its text in one of `assets.languages()`; with an empty tag, in the one that stands in for the others. That does
    /// not depend on the language in use, so a tick may keep what it works out from it.
    [[nodiscard]] std::string localized(const Catalog& assets, std::string_view language) const;

    /// Whether it is the same in every language.
    [[nodiscard]] bool is_plain() const;
    /// Whether it has neither text nor key.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a key that came as an `AssetId` has no name
    [[nodiscard]] bool empty() const { return is_plain() && std::string::empty(); }

    /// Adds words at its end. Each part is translated by itself, so make a whole sentence one phrase, with arguments.
    Phrase& operator+=(const PhraseOrText& more);
    Phrase& operator+=(char letter);

    /// Whether two phrases say the same. With any other string, only the text or the key's name is compared.
    template <std::same_as<Phrase> Same>
    friend bool operator==(const Same& a, const Same& b) {
        return a.equals(b);
    }

    /// Reads plain text, as a data file or a save gives it.
    [[nodiscard]] static Expected<Phrase> from_text(std::string_view text) { return Phrase(text); }
    void reflect(auto& field) {
        field("text", static_cast<std::string&>(*this));
        field("key", key_);
        field("arguments", arguments_);
    }

private:
    friend Phrase phrase(HashedName key, std::initializer_list<PhraseArgument> arguments);
    friend Phrase rich_text(std::string_view message, std::initializer_list<PhraseArgument> arguments);
    friend detail::PhraseWording;
    static constexpr AssetId own_message{"[rich text]"};  // the key of one whose text is its message

    [[nodiscard]] bool equals(const Phrase& other) const;

    AssetId key_;
    std::vector<PhraseArgument> arguments_;  // or with no key, the parts that were joined
};

/// A parameter that takes a `Phrase`, or a string of any kind as plain text.
struct PhraseOrText {
    PhraseOrText() = default;
    PhraseOrText(Phrase given) : value(std::move(given)) {}
    template <class Text>
        requires(detail::text_like<Text> && !std::same_as<Text, Phrase>)
    PhraseOrText(const Text& text) : value(detail::as_view(text)) {}

    Phrase value;
};

/// A named value for a phrase: `{"count", 3}`, `{"hero", name}` or `{"item", phrase("sword")}`.
struct PhraseArgument {
    PhraseArgument() = default;
    PhraseArgument(std::string_view called, PhraseOrText words) : name(called), value(std::move(words.value)) {}
    PhraseArgument(std::string_view called, std::floating_point auto number)
        : name(called), value(format_text("{}", number)), real(true) {}
    PhraseArgument(std::string_view called, std::integral auto number)
        : name(called), value(format_text("{}", number)), whole(static_cast<std::int64_t>(number)) {}

    std::string name;
    Phrase value;
    std::optional<std::int64_t> whole;  ///< If it is an integer. Only those choose a plural form but `other`.
    bool real = false;                  ///< Whether it is any other number.

    friend bool operator==(const PhraseArgument&, const PhraseArgument&) = default;
    void reflect(auto& field) {
        field("name", name);
        field("value", value);
        field("whole", whole);
        field("real", real);
    }
};

/// A string table's message, to be put into words when it is drawn: `phrase("coins", {{"count", 3}})`.
[[nodiscard]] Phrase phrase(HashedName key, std::initializer_list<PhraseArgument> arguments = {});

/// A message with marks that is in no table: `rich_text("Take the [color=red]{item}[/color]", {{"item", name}})`.
[[nodiscard]] Phrase rich_text(std::string_view message, std::initializer_list<PhraseArgument> arguments = {});

/// Joins a phrase and another, or any string: `"> " + phrase("play")`.
template <class First, class Second>
    requires(std::same_as<std::remove_cvref_t<First>, Phrase> || std::same_as<std::remove_cvref_t<Second>, Phrase>)
[[nodiscard]] Phrase operator+(First&& first, Second&& second) {
    Phrase joined;
    joined += std::forward<First>(first);
    joined += std::forward<Second>(second);
    return joined;
}

/// A list of phrases, which converts to and from a list of plain strings.
class Phrases : public std::vector<Phrase> {
public:
    using vector::vector;
    Phrases(std::vector<Phrase> phrases) : vector(std::move(phrases)) {}
    Phrases(const std::vector<std::string>& texts) : vector(texts.begin(), texts.end()) {}
    operator std::vector<std::string>() const { return {begin(), end()}; }
};

}  // namespace rondo
