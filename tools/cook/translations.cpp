#include "cook/translations.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/state/reflect/reflect.hpp>
#include <rondo/text/message.hpp>

#include "cook/derived_strings.hpp"
#include "cook/string_marks.hpp"

namespace rondo::cook {
namespace {

using detail::ArgumentUse;

constexpr std::size_t most_lines = 100;  // of errors, and of notes

struct Translated {
    const Source* source;
    const Products::Translation* string;
    std::string_view language;

    [[nodiscard]] std::vector<ArgumentUse> arguments() const { return detail::arguments_of({string->text, language}); }
    // How a line about it begins.
    [[nodiscard]] std::string subject() const {
        return format_text("{}: {}\"{}\" in '{}'", source->path, string->place, string->key, language);
    }
};

std::string in_braces(std::span<const ArgumentUse> uses) {
    std::string names;
    for (const ArgumentUse& use : uses) names += format_text("{}{{{}}}", names.empty() ? "" : ", ", use.name);
    return names.empty() ? "no argument" : names;
}

std::vector<ArgumentUse> only_in(std::span<const ArgumentUse> these, std::span<const ArgumentUse> those) {
    std::vector<ArgumentUse> rest;
    std::ranges::set_difference(these, those, std::back_inserter(rest), {}, &ArgumentUse::name, &ArgumentUse::name);
    return rest;
}

void compare_arguments(const Translated& text, const Translated& model, std::vector<Error>& errors,
                       std::vector<std::string>& notes) {
    const std::vector<ArgumentUse> own = text.arguments();
    const std::vector<ArgumentUse> wanted = model.arguments();
    const std::vector<ArgumentUse> extra = only_in(own, wanted);
    const std::vector<ArgumentUse> left_out = only_in(wanted, own);
    const auto any_shown = [](const auto& uses) { return std::ranges::any_of(uses, &ArgumentUse::shown); };
    const std::string other =
        format_text("'{}'{}", model.language, model.source == text.source ? "" : " (" + model.source->path + ")");
    // A language may choose its words by something that others have no use for, such as a gender.
    if (any_shown(extra) || (!extra.empty() && !left_out.empty())) {
        errors.push_back({format_text("{} has {}, and in {} it has {}; give both the same names", text.subject(),
                                      in_braces(extra), other, in_braces(wanted))});
    } else if (any_shown(left_out)) {
        notes.push_back(
            format_text("{} leaves out {}, which it has in {}; if that is meant, add {{{}, select, other {{}}}}",
                        text.subject(), in_braces(left_out), other, left_out[0].name));
    }
}

void check_markup(const Translated& text, std::vector<Error>& errors) {
    const Expected<> sound = detail::check_line({text.string->text, text.language});
    if (!sound) errors.push_back({format_text("{} {}", text.subject(), sound.error().message)});
}

// A translator may move the marks, but is to translate neither their names nor those of sprites and actions.
std::set<std::string> marks_to_keep(std::span<const detail::TextMark> marks) {
    using Kind = detail::TextMark::Kind;
    std::set<std::string> kept;
    for (const detail::TextMark& mark : marks) {
        const bool picture = mark.kind == Kind::icon || mark.kind == Kind::control;
        const std::string_view name = detail::type_of<Kind>().enumerators.name_of(static_cast<int>(mark.kind));
        kept.insert(format_text("[{}{}]", name, picture ? '=' + mark.name + '/' : ""));
    }
    return kept;
}

void note_wrong_marks(const Translated& text, const Translated& model, std::vector<std::string>& notes) {
    if (!text.string->check_marks) return;
    const auto own = marks_in(*text.string, text.language).transform(marks_to_keep);
    if (!own) return notes.push_back(format_text("{} {}", text.subject(), own.error().message));
    const auto wanted = marks_in(*model.string, model.language).transform(marks_to_keep);
    for (const std::string& mark : wanted.value_or(*own)) {
        if (!own->contains(mark))
            notes.push_back(
                format_text("{} leaves out {}, which it has in '{}'", text.subject(), mark, model.language));
    }
}

// Where no table has the key in the language that stands in, a .po file's msgid is its text there.
Products::Translation msgid_of(const Products::Translation& string, std::string_view usual) {
    return {string.key, std::string(usual), string.original, string.place, {}, {}, string.check_marks};
}

}  // namespace

void check_translations(std::span<const Products* const> imports, std::string_view stand_in, std::vector<Error>& errors,
                        std::vector<std::string>& notes) {
    const std::size_t most_errors = errors.size() + most_lines;
    const std::size_t most_notes = notes.size() + most_lines;
    std::map<std::string_view, std::map<std::string_view, Translated>> keys;  // and then by language
    const std::string_view usual = stand_in.empty() ? "en" : stand_in;
    const StringIndex index(imports, std::string(stand_in));
    std::set<std::string_view> spoken;  // the keys of the `.yarn` files' lines
    for (const Products* products : imports) {
        for (const Products::Translation& string : products->translations) {
            const Translated text{&products->source, &string,
                                  string.language.empty() ? usual : std::string_view(string.language)};
            if (string.language.empty()) spoken.insert(string.key);
            if (index.withdrawn.contains(&string)) {
                notes.push_back(format_text(
                    "{} translates an earlier text with other arguments, and is left out; translate it again",
                    text.subject()));
                continue;
            }
            if (string.text.empty()) continue;
            const Translated& first = keys[string.key].try_emplace(text.language, text).first->second;
            // Two lines with one tag are the dialogue compiler's to report.
            if (first.string->text == string.text || (string.language.empty() && first.string->language.empty()))
                continue;
            errors.push_back(
                {format_text("{} has another text in {}; remove one", text.subject(), first.source->path)});
        }
    }
    for (const auto& [key, texts] : keys) {
        // "en" sorts just before "en-GB".
        auto model = texts.lower_bound(usual);
        if (model == texts.end() || !model->first.starts_with(usual)) model = texts.begin();
        if (!spoken.empty() && key.starts_with("line:") && !spoken.contains(key)) {
            notes.push_back(format_text("{} is of no line of the dialogue; correct the key, or remove it",
                                        model->second.subject()));
        }
        for (const auto& [language, text] : texts) {
            if (language != model->first) compare_arguments(text, model->second, errors, notes);
            if (spoken.contains(key) && !text.string->language.empty()) check_markup(text, errors);
            if (model->first.starts_with(usual) || text.string->original.empty()) {
                note_wrong_marks(text, model->second, notes);
                continue;
            }
            const Products::Translation msgid = msgid_of(*text.string, usual);
            compare_arguments(text, {text.source, &msgid, usual}, errors, notes);
            note_wrong_marks(text, {text.source, &msgid, usual}, notes);
        }
    }
    errors.resize(std::min(errors.size(), most_errors));
    notes.resize(std::min(notes.size(), most_notes));
}

}  // namespace rondo::cook
