#include "cook/translations.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/text/marks.hpp>
#include <rondo/text/message.hpp>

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

// Where no table has the key in the language that stands in, a .po file's msgid is its text there.
void compare_with_msgid(const Translated& text, std::string_view usual, std::vector<Error>& errors,
                        std::vector<std::string>& notes) {
    if (text.string->original.empty()) return;
    const Products::Translation msgid{.text = text.string->original};
    compare_arguments(text, {text.source, &msgid, usual}, errors, notes);
}

void check_markup(const Translated& text, std::vector<Error>& errors) {
    const Expected<> sound = detail::check_line({text.string->text, text.language});
    if (!sound) errors.push_back({format_text("{} {}", text.subject(), sound.error().message)});
}

// The marks of rich text in each of a message's branches. Each argument is 1, which suits an amount.
Expected<std::set<std::string>> pictures_in(const Translated& text) {
    constexpr int most_branches = 8;
    std::set<std::string> pictures;
    if (!text.string->text.contains('[')) return pictures;
    std::vector<MessageArgument> arguments;
    for (const ArgumentUse& use : text.arguments()) {
        const bool colors = text.string->text.contains(format_text("[color={{{}}}", use.name));
        arguments.emplace_back(use.name, colors ? "red" : "1");
    }
    for (int branch = 0; branch < most_branches; ++branch) {
        detail::RichText rich;
        const Expected<> sound =
            detail::fill_message({text.string->text, text.language}, arguments, {true, branch})
                .and_then([&](const detail::FilledMessage& filled) { return detail::read_marks(filled.text, rich); });
        if (!sound) return fail(sound.error());
        for (const detail::TextMark& mark : rich.marks) {
            if (mark.kind == detail::TextMark::Kind::icon) pictures.insert("[icon=" + mark.name + "/]");
            if (mark.kind == detail::TextMark::Kind::control) pictures.insert("[control=" + mark.name + "/]");
        }
    }
    return pictures;
}

// A translator may move the marks, but the name of a sprite or an action is not to be translated.
void check_marks(const Translated& text, const Translated& model, std::vector<Error>& errors,
                 std::vector<std::string>& notes) {
    const auto own = pictures_in(text);
    if (!own) return errors.push_back({format_text("{} {}", text.subject(), own.error().message)});
    const auto wanted = pictures_in(model);
    for (const std::string& picture : wanted.value_or(*own)) {
        if (!own->contains(picture))
            notes.push_back(
                format_text("{} leaves out {}, which it has in '{}'", text.subject(), picture, model.language));
    }
}

// A game may give a mark of dialogue a meaning of its own, so one that the box cannot draw is no mistake.
void note_undrawn_marks(const Translated& text, std::vector<std::string>& notes) {
    if (!text.string->text.contains('[') || text.string->text.contains("={")) return;
    const auto line = detail::read_markup(text.string->text, text.language, detail::SpeakerMark::none);
    for (const MarkupRange& range : line ? line->ranges : std::vector<MarkupRange>()) {
        if (const auto mark = detail::opening_mark(range); !mark)
            notes.push_back(format_text("{} {}", text.subject(), mark.error().message));
    }
}

}  // namespace

void check_translations(std::span<const Products* const> imports, std::string_view stand_in, std::vector<Error>& errors,
                        std::vector<std::string>& notes) {
    const std::size_t most_errors = errors.size() + most_lines;
    const std::size_t most_notes = notes.size() + most_lines;
    std::map<std::string_view, std::map<std::string_view, Translated>> keys;  // and then by language
    const std::string_view usual = stand_in.empty() ? "en" : stand_in;
    std::set<std::string_view> spoken;  // the keys of the `.yarn` files' lines
    for (const Products* products : imports) {
        for (const Products::Translation& string : products->translations) {
            const Translated text{&products->source, &string,
                                  string.language.empty() ? usual : std::string_view(string.language)};
            if (string.language.empty()) spoken.insert(string.key);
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
            if (!model->first.starts_with(usual)) compare_with_msgid(text, usual, errors, notes);
            if (spoken.contains(key) && !text.string->language.empty()) check_markup(text, errors);
            spoken.contains(key) || key.starts_with("line:") ? note_undrawn_marks(text, notes)
                                                             : check_marks(text, model->second, errors, notes);
        }
    }
    errors.resize(std::min(errors.size(), most_errors));
    notes.resize(std::min(notes.size(), most_notes));
}

}  // namespace rondo::cook
