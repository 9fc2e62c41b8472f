#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

// Gettext's .po files. The errors leave the file's name to the caller.
namespace rondo::cook {

inline constexpr std::uint64_t max_po_size = std::uint64_t{64} << 20;

struct PoEntry {
    std::size_t line = 0;  ///< Of its msgid, from 1.
    std::optional<std::string> context{};
    std::string id{};
    std::optional<std::string> plural_id{};
    std::vector<std::string> texts{};  ///< One, or one for each plural form.
    bool fuzzy = false;                ///< A guess that no translator has confirmed.
};

struct PoFile {
    std::string head;  ///< The text of the entry that has no msgid.
    std::vector<PoEntry> entries;

    /// The value of a line of the head, such as "Language"; empty if it has none.
    [[nodiscard]] std::string_view header(std::string_view name) const;
};

/// The encoding that a file's head names, if the file is not UTF-8. Or else empty.
[[nodiscard]] std::string po_charset(ByteView file);
/// Reads UTF-8 with `\n` line ends. It passes over comments, obsolete entries among them.
[[nodiscard]] Expected<PoFile> parse_po(std::string_view text);
/// A text in quotes, as such a file has it.
[[nodiscard]] std::string po_string(std::string_view text);

/// A locale as gettext names it, such as "sr_RS.UTF-8@latin", as a tag of BCP 47. Empty if it is none.
[[nodiscard]] std::string tag_of_locale(std::string_view locale);

/// Turns entries into messages of ICU's MessageFormat. Gettext's plural forms become a `plural` choice by `count`, or
/// by the only argument of an original that has no `%d`. In the forms, `%d` is the number.
class PoMessages {
public:
    PoMessages(const PoFile& file, std::string_view language);

    /// Empty if it has not been translated in full.
    [[nodiscard]] Expected<std::string> translation(const PoEntry& entry) const;
    /// Or else what it has so far, which may be no sound message.
    [[nodiscard]] std::string draft(const PoEntry& entry) const;
    /// What it translates, with English plurals.
    [[nodiscard]] static Expected<std::string> original(const PoEntry& entry);

private:
    [[nodiscard]] Expected<std::string> message(const PoEntry& entry) const;

    std::map<std::string, std::uint64_t> forms_;  // by the label of a branch; empty if the head has no rule
};

}  // namespace rondo::cook
