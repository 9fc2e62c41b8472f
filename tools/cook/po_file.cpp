#include "cook/po_file.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <rondo/base/parse.hpp>
#include <rondo/text/message.hpp>
#include <rondo/text/plurals.hpp>

#include "cook/encoding.hpp"
#include "cook/plural_forms.hpp"

namespace rondo::cook {
namespace {

constexpr std::string_view escape_letters = "ntrabfv\"\\'?";
constexpr std::string_view escaped_bytes = "\n\t\r\a\b\f\v\"\\'?";

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// Adds what stands in quotes, of which a line may have several.
Expected<> append_quoted(std::string_view rest, std::string& out) {
    if (rest.empty()) return fail("has no text; add one in quotes, which may be empty");
    for (; !rest.empty() && rest[0] != '#'; rest = without_blanks(rest.substr(1))) {
        if (rest[0] != '"') return fail(R"(has text outside its quotes; write a quote inside them as \")");
        for (rest.remove_prefix(1); !rest.starts_with('"'); rest.remove_prefix(1)) {
            if (rest.size() < 2) return fail("never closes its quote; add one at the end of the line");
            if (rest[0] != '\\') {
                out += rest[0];
                continue;
            }
            rest.remove_prefix(1);
            const std::size_t place = escape_letters.find(rest[0]);
            if (place == std::string_view::npos)
                return fail(R"(has a backslash that begins no escape such as \n; write it as \\)");
            out += escaped_bytes[place];
        }
    }
    return {};
}

class PoReader {
public:
    Expected<> read_line(std::string_view line, std::size_t number) {
        if (line.empty()) return {};
        if (line[0] == '#') {
            // The flags of an obsolete entry go with it.
            fuzzy_ = !line.starts_with("#~") && (fuzzy_ || (line.starts_with("#,") && line.contains("fuzzy")));
            return {};
        }
        if (line[0] == '"')
            return open_ != nullptr ? append_quoted(line, *open_) : fail("has a text before any msgid; add that");
        const std::string_view word = line.substr(0, line.find_first_of(" \t\""));
        if (Expected<> opened = open_field(word, number); !opened) return opened;
        return append_quoted(without_blanks(line.substr(word.size())), *open_);
    }

    Expected<PoFile> finish() {
        if (!is_whole()) return fail("ends before its last msgstr; it may have been cut short");
        PoFile file;
        for (PoEntry& entry : entries_) {
            if (entry.id.empty() && !entry.context) {
                file.head = entry.texts[0];
            } else {
                file.entries.push_back(std::move(entry));
            }
        }
        return file;
    }

private:
    [[nodiscard]] bool is_whole() const { return entries_.empty() || !entries_.back().texts.empty(); }

    Expected<> open_field(std::string_view word, std::size_t number) {
        if (word != "msgctxt" && word != "msgid" && word != "msgid_plural" && !word.starts_with("msgstr"))
            return fail("is no part of a .po file; begin it with msgid, msgstr, a quote or #");
        const bool begins = is_whole() && (word == "msgctxt" || word == "msgid");
        if (begins) entries_.push_back({.fuzzy = std::exchange(fuzzy_, false)});
        PoEntry* entry = entries_.empty() ? nullptr : &entries_.back();
        const bool has_id = entry != nullptr && entry->line > 0;
        if (word == "msgctxt" && begins) {
            open_ = &entry->context.emplace();
        } else if (word == "msgid" && !has_id) {
            entry->line = number;
            open_ = &entry->id;
        } else if (word == "msgid_plural" && has_id && !entry->plural_id && entry->texts.empty()) {
            open_ = &entry->plural_id.emplace();
        } else if (has_id && (entry->plural_id ? word == format_text("msgstr[{}]", entry->texts.size())
                                               : word == "msgstr" && entry->texts.empty())) {
            open_ = &entry->texts.emplace_back();
        } else {
            return fail(
                "has {} out of its place; an entry is a msgid and a msgstr, or a msgid, a msgid_plural and msgstr[0] "
                "onwards",
                word.substr(0, 20));
        }
        return {};
    }

    std::vector<PoEntry> entries_;
    std::string* open_ = nullptr;  // what a line of text goes on with
    bool fuzzy_ = false;
};

Expected<std::string_view> counted_argument(const PoEntry& entry) {
    std::set<std::string_view> names;
    for (const std::string* id : {&entry.id, &*entry.plural_id}) {
        if (id->contains("%d")) names.insert("count");
        for (const detail::ArgumentUse& use : detail::arguments_of({*id, "en"})) names.insert(use.name);
    }
    if (names.empty() || names.contains("count")) return "count";
    if (names.size() == 1) return *names.begin();
    return fail("has plural forms, and several arguments that they might count; write that one as {{count}} or %d");
}

bool is_unfinished(const PoEntry& entry) {
    return entry.fuzzy || std::ranges::any_of(entry.texts, &std::string::empty);
}

// In a branch # is special, and so is an apostrophe before it or before the closing brace.
std::string plural_branch(std::string_view label, std::string_view text) {
    std::string branch = format_text(" {} {{", label);
    bool after_quote = false;  // an apostrophe next to its end would carry it on, so that goes inside it
    while (!text.empty()) {
        const bool quotes = text.starts_with("'{") || text.starts_with("'}");
        const std::size_t length = quotes ? std::min(text.find('\'', 1), text.size() - 1) + 1
                                   : text.starts_with("%d") || text.starts_with("''") ? 2
                                                                                      : 1;
        const std::string_view part = text.substr(0, length);
        text.remove_prefix(length);
        const bool apostrophe = part == "'" || part == "''";
        if (after_quote && (apostrophe || part == "#")) {
            branch.insert(branch.size() - 1, apostrophe ? "''" : "#");
        } else if (apostrophe && (text.empty() || text.starts_with("%d") || text.starts_with('#'))) {
            branch += "''";
        } else {
            branch += part == "%d" ? "#" : part == "#" ? "'#'" : part;
            after_quote = quotes || part == "#";
        }
    }
    return branch + '}';
}

}  // namespace

std::string_view PoFile::header(std::string_view name) const {
    for (std::string_view rest = head; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && lower_case(line.substr(0, colon)) == lower_case(name))
            return without_blanks(line.substr(colon + 1));
    }
    return {};
}

std::string po_charset(ByteView file) {
    const std::string_view text = text_of(file);
    const std::size_t start = text.find("charset=");
    if (start == std::string_view::npos || !first_line_not_utf8(text)) return {};
    const std::string name =
        lower_case(text.substr(start + 8, std::min(text.find_first_of("\\\" ;", start) - start - 8, std::size_t{40})));
    return name == "utf-8" || name == "charset" ? "" : name;
}

Expected<PoFile> parse_po(std::string_view text) {
    PoReader reader;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const Expected<> read = reader.read_line(without_blanks(line), number); !read)
            return fail("line {}: {}", number, read.error().message);
    }
    return reader.finish();
}

std::string po_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        const std::size_t place = escaped_bytes.substr(0, 9).find(byte);
        quoted += place == std::string_view::npos ? std::string{byte} : std::string{'\\', escape_letters[place]};
    }
    return quoted + '"';
}

std::string tag_of_locale(std::string_view locale) {
    constexpr std::pair<std::string_view, std::string_view> scripts[] = {
        {"latin", "-Latn"}, {"cyrillic", "-Cyrl"}, {"devanagari", "-Deva"}};
    constexpr std::size_t longest_variant = 8;
    std::string tag(locale.substr(0, locale.find_first_of("@.")));
    std::string modifier = locale.contains('@') ? lower_case(locale.substr(locale.find('@') + 1)) : "";
    for (const auto& [name, script] : scripts) {
        if (!modifier.ends_with(name)) continue;
        tag.insert(std::min(tag.find_first_of("_-"), tag.size()), script);
        modifier.resize(modifier.size() - name.size());
    }
    if (!modifier.empty() && modifier != "euro") tag += '-' + modifier.substr(0, longest_variant);
    return detail::language_tag(tag);
}

// Each of Unicode's categories takes the form that most of its numbers have. A small number that has another gets a
// branch of its own.
PoMessages::PoMessages(const PoFile& file, std::string_view language) {
    const std::string_view rule = file.header("Plural-Forms");
    const auto category_of = [&](std::uint64_t count) {
        return std::string(detail::plural_category(language, count).value_or("other"));
    };
    std::map<std::string, std::map<std::uint64_t, int>> tallies;
    for (std::uint64_t i = 0; i <= 200; ++i) {
        const std::uint64_t count = i < 200 ? i : 1'000'000;
        const std::optional<std::uint64_t> form = gettext_plural(rule, count);
        if (!form) return;
        ++tallies[category_of(count)][*form];
    }
    std::uint64_t last = 0;
    for (const auto& [category, tally] : tallies) {
        forms_[category] = std::ranges::max_element(tally, {}, [](const auto& each) { return each.second; })->first;
        last = std::max(last, forms_[category]);
    }
    forms_.try_emplace("other", last);
    for (std::uint64_t count = 0; count < 20; ++count) {
        if (const std::uint64_t form = *gettext_plural(rule, count); form != forms_[category_of(count)])
            forms_[format_text("={}", count)] = form;
    }
}

Expected<std::string> PoMessages::translation(const PoEntry& entry) const {
    if (is_unfinished(entry)) return "";
    return message(entry);
}

std::string PoMessages::draft(const PoEntry& entry) const {
    const auto written = std::ranges::find(entry.texts, false, &std::string::empty);
    return is_unfinished(entry) && written != entry.texts.end() ? message(entry).value_or(*written) : "";
}

Expected<std::string> PoMessages::message(const PoEntry& entry) const {
    if (!entry.plural_id) return entry.texts[0];
    if (forms_.empty())
        return fail(
            R"(has plural forms, and no sound rule for them; give the header one such as "Plural-Forms: nplurals=2; plural=n != 1;\n")");
    const Expected<std::string_view> counted = counted_argument(entry);
    if (!counted) return fail(counted.error());
    std::string choice = format_text("{{{}, plural,", *counted);
    for (const auto& [label, form] : forms_) {
        if (form >= entry.texts.size())
            return fail("lacks msgstr[{}], which the header's Plural-Forms asks for; add it", form);
        choice += plural_branch(label, entry.texts[form]);
    }
    return choice + '}';
}

Expected<std::string> PoMessages::original(const PoEntry& entry) {
    if (!entry.plural_id) return entry.id;
    return counted_argument(entry).transform([&](std::string_view counted) {
        return format_text("{{{}, plural,{}{}}}", counted, plural_branch("=1", entry.id),
                           plural_branch("other", *entry.plural_id));
    });
}

}  // namespace rondo::cook
