#include "cook/strings.hpp"

#include <algorithm>
#include <map>

#include <rondo/base/parse.hpp>
#include <rondo/state/reflect/reflect.hpp>
#include <rondo/text/message.hpp>
#include <rondo/text/plurals.hpp>

#include "cook/data.hpp"
#include "cook/encoding.hpp"
#include "cook/po_file.hpp"
#include "cook/string_sheet.hpp"

namespace rondo::cook {
namespace {

constexpr int max_faults_shown = 20;       // in one file
constexpr std::size_t furthest_keys = 32;  // columns; each short row is padded to theirs

// What the manifest may say of a string table.
struct StringsSettings {
    std::vector<std::string> languages;  // that it has, beyond those that Rondo knows
    bool check_marks = true;             // false for a game that gives brackets a meaning of its own
};

// And of a .po file.
struct PoSettings {
    std::string encoding;
    bool context_is_key = true;  // or else a key is the msgctxt, a bar and the msgid
};

// Gathers one file's messages.
class StringsBuilder {
public:
    StringsBuilder(Import& import, const StringsSettings& settings) : import_(import), settings_(settings) {}

    // `place` is how a person finds it in the file. An empty text is one that has not been translated yet.
    void add(const std::string& language, const std::string& key, const std::string& text, std::string_view place,
             const std::string& original = {}, const std::string& draft = {}) {
        auto& messages = languages_[language];
        const auto offer = [&] {
            import_.add_translation({key, language, text, std::string(place), original, draft, settings_.check_marks});
        };
        if (text.empty()) {
            if (!original.empty()) offer();
            return;
        }
        const auto filled = detail::fill_message({text, language}, {});
        if (!filled) return refuse(format_text("{}\"{}\" in '{}' {}", place, key, language, filled.error().message));
        const auto [first, added] = messages.emplace(hash_name(key), text);
        if (first->second != text) {
            refuse(format_text("{}has \"{}\" in '{}' twice, with different texts; remove one", place, key, language));
        }
        if (added) offer();
    }

    // Objects inside one another give keys such as "menu.quit".
    void add_all(const std::string& language, const std::string& prefix, const detail::Document& object) {
        languages_.try_emplace(language);
        for (std::size_t i = 0; i < object.keys.size(); ++i) {
            const std::string key = prefix + object.keys[i];
            const detail::Document& value = object.items[i];
            if (value.kind == detail::Document::Kind::record) {
                add_all(language, key + '.', value);
            } else if (value.kind == detail::Document::Kind::text) {
                add(language, key, value.text, "");
            } else {
                refuse(format_text("\"{}\" is not a text; put it in quotes", key));
            }
        }
    }

    void refuse(std::string_view cause) {
        if (++faults_ <= max_faults_shown) import_.report(import_.fail("{}", cause).error());
    }

    void finish() {
        // Whether a .po file's text still suits its original depends on other files, so the linker adds those.
        const bool linked_later = import_.source().extension == ".po";
        std::size_t count = 0;
        for (const auto& [language, messages] : languages_) {
            import_.add(detail::strings_kind, language + ' ' + import_.source().file_name(),
                        linked_later ? strings_entry({}) : strings_entry(messages));
            count += messages.size();
        }
        for (const auto& [tag, messages] : languages_) {
            const auto is_number = [](const auto& message) { return detail::parse_real(message.second).has_value(); };
            if (std::ranges::contains(settings_.languages, tag, detail::language_tag)) continue;
            // "id" and "no" are languages, but are likelier to head the rows' numbers.
            const bool numbers_rows = (tag == "id" || tag == "no") && std::ranges::all_of(messages, is_number);
            if (detail::plural_category(tag, 1) && (messages.empty() || !numbers_rows)) continue;
            refuse(format_text(
                R"("{0}" may not be a language; if it is, give the file "languages": ["{0}"] in rondo.json, and if not, )"
                "begin its heading with #, or move its file into a folder such as strings/en/",
                tag));
        }
        import_.fact("kind", "strings");
        import_.fact("languages", languages_.size());
        import_.fact("strings", count);
    }

private:
    Import& import_;
    const StringsSettings& settings_;
    std::map<std::string, StringSheet> languages_;
    int faults_ = 0;
};

// "strings/fr.json", or any file in "strings/fr/".
std::string language_of(const Source& source) {
    const std::string name = lower_case(source.name);
    return name.starts_with("strings/") ? detail::language_tag(name.substr(8, name.find('/', 8) - 8)) : "";
}

// Moves the column headed "key" to the front, if there is one.
void put_keys_first(Spreadsheet& sheet) {
    const auto filled = [](const Spreadsheet::Row& row) {
        return std::ranges::count(row.cells, false, &std::string::empty) > 1;
    };
    const auto headings = std::ranges::find_if(sheet.rows, filled);
    if (headings == sheet.rows.end()) return;
    const std::size_t column = std::ranges::find(headings->cells, "key", lower_case) - headings->cells.begin();
    if (column >= std::min(headings->cells.size(), furthest_keys)) return;
    for (Spreadsheet::Row& row : sheet.rows) {
        row.cells.resize(std::max(row.cells.size(), column + 1));
        std::swap(row.cells[0], row.cells[column]);
    }
}

Expected<> add_spreadsheet(Import& import, StringsBuilder& builder) {
    Expected<Spreadsheet> sheet = read_spreadsheet(import);
    if (!sheet) return fail(sheet.error());
    put_keys_first(*sheet);
    // A title may come before the headings.
    const auto headings = std::ranges::find_if(sheet->rows, [](const Spreadsheet::Row& row) {
        return std::ranges::any_of(std::span(row.cells).subspan(1),
                                   [](const std::string& cell) { return !detail::language_tag(cell).empty(); });
    });
    if (headings == sheet->rows.end()) return import.fail("names no language; begin it with a row such as key,en,fr");
    // "id" is Indonesian, and is more likely to head the keys.
    if (const std::string first = detail::language_tag(headings->cells[0]);
        first != "id" && detail::plural_category(first, 1)) {
        return import.fail("row {}: has no column of keys; add one, headed \"key\"", headings->number);
    }
    std::vector<std::string> languages;
    for (const std::string& cell : std::span(headings->cells).subspan(1)) {
        if (languages.emplace_back(detail::language_tag(cell)).empty() && !cell.empty() && !cell.starts_with('#')) {
            return import.fail(
                "row {}: \"{}\" is no language tag; write one such as pt-BR, or begin the heading of a "
                "column of notes with #",
                headings->number, cell);
        }
    }

    for (const auto& [number, cells] : std::span(headings + 1, sheet->rows.end())) {
        const std::string place = format_text("row {}: ", number);
        for (std::size_t i = 1; i < cells.size(); ++i) {
            if (cells[i].empty()) continue;
            if (i >= headings->cells.size() || headings->cells[i].empty()) {
                builder.refuse(place + "has a cell under no heading; put quotes round a text that has a comma");
            } else if (cells[0].empty() && !languages[i - 1].empty()) {
                builder.refuse(place + "has no key; give it one in its first cell");
            } else if (!languages[i - 1].empty()) {
                builder.add(languages[i - 1], unguarded_cell(cells[0]), unguarded_cell(cells[i]), place);
            }
        }
    }
    return {};
}

// As its header says, or else as its name or its folder does: "de.po", "de/game.po" or "de/LC_MESSAGES/game.po".
std::string language_of(const Source& source, const PoFile& file) {
    if (const std::string_view stated = file.header("Language"); !stated.empty()) return tag_of_locale(stated);
    for (std::string_view path = source.name; !path.empty();) {
        const std::size_t start = path.rfind('/') + 1;
        if (std::string tag = tag_of_locale(path.substr(start)); detail::plural_category(tag, 1)) return tag;
        path = path.substr(0, start > 0 ? start - 1 : 0);
    }
    return {};
}

Expected<> add_po_file(Import& import, StringsBuilder& builder) {
    const Expected<PoSettings> settings = import.settings<PoSettings>();
    if (!settings) return fail(settings.error());
    const Expected<ByteView> bytes = import.read(max_po_size);
    if (!bytes) return fail(bytes.error());
    const Expected<PoFile> file =
        text_file(*bytes, settings->encoding.empty() ? po_charset(*bytes) : settings->encoding).and_then(parse_po);
    if (!file) return import.fail("{}", file.error().message);
    const std::string language = language_of(import.source(), *file);
    if (language.empty())
        return import.fail(R"(names no language; add "Language: de\n" to its header, or call it de.po)");

    const PoMessages messages(*file, language);
    // A file that `rondo strings` wrote has whole keys, whatever the one that it replaces had.
    const bool context_is_key = settings->context_is_key || file->header("X-Rondo-Keys") == "msgctxt";
    std::map<std::string, std::string_view> ids;
    builder.add_all(language, "", detail::Document{detail::Document::Kind::record});
    for (const PoEntry& entry : file->entries) {
        const std::string place = format_text("line {}: ", entry.line);
        const std::string key = !entry.context   ? entry.id
                                : context_is_key ? *entry.context
                                                 : *entry.context + '|' + entry.id;
        if (ids.try_emplace(key, entry.id).first->second != entry.id) {
            builder.refuse(format_text(
                R"({}has the msgctxt "{}" again, and that is its key; give each its own, or give the file "context_is_key": false in rondo.json)",
                place, key));
        } else if (const Expected<std::string> original = PoMessages::original(entry); !original) {
            builder.refuse(place + original.error().message);
        } else if (const Expected<std::string> text = messages.translation(entry); !text) {
            builder.refuse(place + text.error().message);
        } else {
            builder.add(language, key, *text, place, *original, messages.draft(entry));
            if (const auto sound = detail::fill_message({*original, "en"}, {}); !sound)
                import.note(format_text("{}: {}the msgid cannot stand in for a translation, since it {}",
                                        import.source().path, place, sound.error().message));
        }
    }
    return {};
}

Expected<> import_strings(Import& import) {
    const Expected<StringsSettings> settings = import.settings<StringsSettings>();
    if (!settings) return fail(settings.error());
    StringsBuilder builder(import, *settings);
    if (import.source().extension == ".pot") return {};  // a template has no translations
    if (const bool po = import.source().extension == ".po"; po || is_spreadsheet(import.source().extension)) {
        if (Expected<> added = (po ? add_po_file : add_spreadsheet)(import, builder); !added) return added;
    } else {
        const Expected<detail::Document> object = read_json(import);
        if (!object) return fail(object.error());
        if (object->kind != detail::Document::Kind::record) {
            return import.fail(R"(is no string table; write it as {{"key": "text"}}, or move it out of strings/)");
        }
        builder.add_all(language_of(import.source()), "", *object);
    }
    builder.finish();
    return {};
}

}  // namespace

const Importer strings{
    .takes =
        [](std::string_view extension) { return data.takes(extension) || extension == ".po" || extension == ".pot"; },
    .run = import_strings,
    .claims =
        [](const Source& source, ByteView /*contents*/) {
            if (!data.takes(source.extension)) return true;
            if (!is_spreadsheet(source.extension)) return !language_of(source).empty();
            return lower_case(source.name + '/').starts_with("strings/");
        },
};

}  // namespace rondo::cook
