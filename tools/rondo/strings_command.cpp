#include "rondo/strings_command.hpp"

#include <algorithm>
#include <filesystem>

#include <rondo/platform/files.hpp>
#include <rondo/text/string_tables.hpp>

#include "cook/csv.hpp"
#include "cook/derived_strings.hpp"
#include "cook/importers.hpp"
#include "cook/po_file.hpp"
#include "cook/translations.hpp"
#include "rondo/key_uses.hpp"

namespace rondo::tool {
namespace {

using cook::StringIndex;
using KeyedText = StringIndex::Texts::value_type;

// The engine and the story ask for these, and the game's code does not.
bool is_engines_key(std::string_view key) {
    return key.starts_with("line:") || key.starts_with("page.") || key.starts_with("rondo.");
}

std::string place_of(const StringIndex::Text& text) {
    const std::string& place = text.string->place;
    return place.empty() ? text.source->path
                         : format_text("{}: {}", text.source->path, place.substr(0, place.size() - 2));
}

// As they stand in their files, where lines that belong together lie together.
std::vector<const KeyedText*> in_file_order(const StringIndex::Texts& texts) {
    std::vector<const KeyedText*> all;
    for (const KeyedText& each : texts) all.push_back(&each);
    std::ranges::sort(all, {}, [](const KeyedText* each) {
        return std::pair<const std::string&, const void*>(each->second.source->path, each->second.string);
    });
    return all;
}

const StringIndex::Text* text_among(const decltype(StringIndex::languages)& languages, std::string_view language,
                                    std::string_view key) {
    const auto texts = languages.find(language);
    return texts != languages.end() && texts->second.contains(key) ? &texts->second.find(key)->second : nullptr;
}

// In that language, or with its tag cut shorter, as a game finds it.
const StringIndex::Text* translation_of(const StringIndex& index, std::string_view language, std::string_view key) {
    for (; !language.empty(); language = detail::shorter_tag(language)) {
        if (const StringIndex::Text* text = text_among(index.languages, language, key)) return text;
    }
    return nullptr;
}

// A language's own texts alone are written, so that pt-BR goes on following pt where it has none.
std::string as_po(const StringIndex& index, const std::string& language) {
    std::string file = format_text(R"(# A msgctxt is a string's key, and the texts are in ICU's MessageFormat.
# What is in braces, and a mark in brackets, may be moved but is not translated.
msgid ""
msgstr ""
"Language: {}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"X-Rondo-Keys: msgctxt\n"
)",
                                   language);
    for (const KeyedText* each : in_file_order(index.languages.at(index.stand_in))) {
        const auto& [key, original] = *each;
        const StringIndex::Text* finished = text_among(index.languages, language, key);
        const StringIndex::Text* text = finished != nullptr ? finished : text_among(index.drafts, language, key);
        const std::string& place = original.string->place;
        const std::size_t number = place.find(' ') + 1;
        file += format_text("\n#: {}{}\n", original.source->file_name(),
                            place.empty() ? "" : ':' + place.substr(number, place.size() - 2 - number));
        if (text != nullptr && (finished == nullptr || index.is_outdated(*text))) file += "#, fuzzy\n";
        file +=
            format_text("msgctxt {}\nmsgid {}\nmsgstr {}\n", cook::po_string(key), cook::po_string(original.message()),
                        cook::po_string(text != nullptr ? text->message() : ""));
    }
    return file;
}

// For one language the original is a column of notes, so that the file can go beside the table that has it. So
// are a language's drafts.
std::string as_csv(const StringIndex& index, const std::string& only) {
    std::vector<std::string> languages{only};
    if (only.empty()) languages.clear();
    for (const auto& [language, texts] : index.languages) {
        if (only.empty() && language != index.stand_in) languages.push_back(language);
    }
    // An original that only a `.po` file has would be lost when this replaces that.
    const bool is_note =
        !only.empty() &&
        (only == index.stand_in || std::ranges::none_of(index.languages.at(index.stand_in),
                                                        [](const KeyedText& each) { return each.second.is_msgid; }));
    std::string file =
        format_text("\uFEFFkey,{}{}", is_note ? "#" : "", index.stand_in);  // by that mark Excel knows UTF-8
    for (const std::string& language : languages)
        file += ',' + language + (index.drafts.contains(language) ? ",#" + language + " draft" : "");
    const auto cell = [](const StringIndex::Text* text) {
        return ',' + (text != nullptr ? cook::guarded_cell(text->message()) : "");
    };
    for (const KeyedText* each : in_file_order(index.languages.at(index.stand_in))) {
        file += format_text("\r\n{},{}", cook::guarded_cell(each->first), cook::guarded_cell(each->second.message()));
        for (const std::string& language : languages) {
            file += cell(text_among(index.languages, language, each->first));
            if (index.drafts.contains(language)) file += cell(text_among(index.drafts, language, each->first));
        }
    }
    return file + "\r\n";
}

Expected<int> write_for_translators(const StringIndex& index, const std::string& output, const std::string& language) {
    const std::string name = lower_case(output);
    if (!name.ends_with(".pot") && !name.ends_with(".po") && !name.ends_with(".csv"))
        return fail("{}: is of no known kind; end its name with .pot, .po or .csv", output);
    if (!name.ends_with(".csv") && name.ends_with(".po") == language.empty())
        return fail("{}: a .po file is for one --language, and a .pot file for none", output);
    if (!name.ends_with(".pot") && platform::file_exists(output))
        return fail(
            "{}: is there already, and may hold a translator's work; name another file, or write a .pot and merge that",
            output);
    const std::string file = name.ends_with(".csv") ? as_csv(index, language) : as_po(index, language);
    return platform::write_file(output, bytes_of(file)).transform([] { return 0; });
}

// Gives how many strings it lacks.
std::size_t report_language(const StringIndex& index, const std::string& language) {
    const StringIndex::Texts& originals = index.languages.at(index.stand_in);
    std::size_t missing = 0;
    for (const KeyedText* each : in_file_order(originals)) {
        const StringIndex::Text* text = translation_of(index, language, each->first);
        const StringIndex::Text* draft = text_among(index.drafts, language, each->first);
        if (text == nullptr) {
            fmt::println("missing: {}: \"{}\" ({})", language, each->first, place_of(each->second));
            ++missing;
        }
        if (text == nullptr && draft != nullptr && index.withdrawn.contains(draft->string)) text = draft;
        if (text != nullptr && index.is_outdated(*text)) {
            fmt::println("outdated: {}: \"{}\" ({}) translates an earlier text", language, each->first,
                         place_of(*text));
        }
    }
    if (const auto own = index.languages.find(language); own != index.languages.end()) {
        for (const auto& [key, text] : own->second) {
            if (!originals.contains(key))
                fmt::println("unused: {}: \"{}\" ({}) is not in '{}'", language, key, place_of(text), index.stand_in);
        }
    }
    fmt::println("{}: {} of {} translated", language, originals.size() - missing, originals.size());
    return missing;
}

// Likewise, of those that the code asks for.
std::size_t report_code(const StringIndex& index, const KeyUses& uses) {
    const StringIndex::Texts& originals = index.languages.at(index.stand_in);
    std::size_t missing = 0;
    for (const auto& [key, place] : uses.asked) {
        if (originals.contains(key)) continue;
        fmt::println("missing: {}: \"{}\" ({})", index.stand_in, key, place);
        ++missing;
    }
    for (const KeyedText* each : in_file_order(originals)) {
        if (uses.has_code && !is_engines_key(each->first) && !uses.uses(each->first))
            fmt::println("unused: {}: \"{}\" ({}) is named by no code or data", index.stand_in, each->first,
                         place_of(each->second));
    }
    return missing;
}

Expected<int> run_strings(const StringsCommand& command) {
    const auto is_folder = [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::is_directory(cook::native_path(path), ignored);
    };
    if (!is_folder(command.folder)) return fail("{}: is not a folder; name a project, or its assets", command.folder);
    const std::string language = detail::language_tag(command.language);
    if (language.empty() != command.language.empty())
        return fail("\"{}\" is no language tag; write one such as pt-BR", command.language);

    const std::string inner = cook::Source::under(command.folder, "assets").path;
    const cook::StoryFiles files = cook::import_words(is_folder(inner) ? inner : command.folder);
    std::vector<Error> errors = files.mistakes;
    std::vector<const cook::Products*> imports;
    std::set<std::string> tables;
    for (const cook::Products& products : files.imports) {
        errors.insert(errors.end(), products.errors.begin(), products.errors.end());
        imports.push_back(&products);
        if (products.source.extension != ".yarn") tables.insert(products.source.path);
    }
    // What was written now would lack the texts of a file that cannot be read.
    for (const Error& error : errors) log_line("error: {}", error.message);
    if (!errors.empty()) return 1;

    // Texts that disagree are for translators to mend, so they must get their files.
    std::vector<std::string> notes;
    cook::check_translations(imports, files.language, errors, notes);
    for (const Error& error : errors) log_line("{}: {}", command.output.empty() ? "error" : "warning", error.message);
    const StringIndex index(imports, files.language);
    if (!command.output.empty()) return write_for_translators(index, command.output, language);
    for (const std::string& note : notes) log_line("note: {}", note);
    std::size_t missing = language.empty() ? report_code(index, KeyUses::under(command.folder, tables))
                                           : report_language(index, language);
    for (const auto& [each, texts] : index.languages) {
        if (language.empty() && each != index.stand_in) missing += report_language(index, each);
    }
    return missing > 0 || !errors.empty() ? 1 : 0;
}

}  // namespace

int StringsCommand::run() const {
    const Expected<int> status = run_strings(*this);
    if (!status) log_line("error: {}", status.error().message);
    return status.value_or(1);
}

}  // namespace rondo::tool
