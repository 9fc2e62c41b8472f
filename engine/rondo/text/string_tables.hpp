#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <rondo/pak/pak.hpp>

namespace rondo::detail {

/// One file's strings in one language, named by the tag, a space and the file. It holds a 4-byte count, that many
/// `StringRecord`s in order of their keys, and then the texts.
inline constexpr PakKind strings_kind = pak_kind("STRS");
/// Empty. Its name is the tag of the language that stands in for the others.
inline constexpr PakKind language_kind = pak_kind("LANG");

/// The tag of the pseudo-language, which the cooker makes of the one that stands in for the others.
inline constexpr std::string_view pseudo_language = "qps";

struct StringRecord {
    std::uint64_t key = 0;    ///< Its hash.
    std::uint32_t start = 0;  ///< Among the texts.
    std::uint32_t length = 0;
};

/// A message, as its translator wrote it.
struct Message {
    std::string_view text;
    std::string_view language;  ///< The one that it was found in, or that the pseudo-language was made of.
};

/// The string tables of a pak, borrowed from it.
class StringTables {
public:
    [[nodiscard]] static Expected<StringTables> open(const Pak& pak);

    /// Their tags, in alphabetical order.
    [[nodiscard]] std::span<const std::string_view> languages() const { return languages_; }
    /// The one that best suits tags such as "pt-BR,en", or else the one that stands in for all.
    [[nodiscard]] std::string_view choose(std::string_view wishes) const;
    /// A key's message: in `language`, or with its tag cut shorter, or in the one that stands in for all.
    [[nodiscard]] std::optional<Message> find(std::string_view language, std::uint64_t key) const;

private:
    struct Sheet {
        std::string_view language;
        std::vector<StringRecord> records;
        std::string_view texts;
    };

    std::vector<Sheet> sheets_;
    std::vector<std::string_view> languages_;
    std::string_view fallback_;
};

/// A tag as BCP 47 writes it, such as "pt-BR" for "pt_br"; empty if the text is no tag.
[[nodiscard]] std::string language_tag(std::string_view text);
/// "zh-Hant-TW" as "zh-Hant", and "zh" as nothing.
[[nodiscard]] std::string_view shorter_tag(std::string_view tag);
/// Whether a list of words, each with a space on both sides, has this one.
[[nodiscard]] bool lists_word(std::string_view list, std::string_view word);

}  // namespace rondo::detail
