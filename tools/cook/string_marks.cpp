#include "cook/string_marks.hpp"

#include <algorithm>

#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/text/message.hpp>

namespace rondo::cook {
namespace {

constexpr int most_branches = 8;
constexpr int most_names_noted = 100;

// The ranges of a line that the box can draw. A game may give any other a meaning of its own.
Expected<std::string> drawn_markup(std::string_view line, std::string_view language) {
    std::string marked;
    const auto text = detail::read_markup(line, language, detail::SpeakerMark::none);
    if (!text) return marked;  // `check_line` says why
    for (const MarkupRange& range : text->ranges) {
        const Expected<std::string> mark = detail::opening_mark(range);
        if (!mark) return fail(mark.error());
        if (!mark->empty()) marked += *mark + "[/]";
    }
    return marked;
}

// A step covers a name and all below it.
bool is_former_name(std::string_view name, const Renames& renames) {
    return std::ranges::any_of(renames.steps, [&](const auto& step) {
        return !step.second.empty() && (name == step.first || name.starts_with(step.first + '/'));
    });
}

// Whether a text gives a mark this value in so many letters.
bool is_spelt_out(std::string_view mark, std::string_view name, std::string_view text) {
    return text.contains(format_text("{}={}", mark, name)) || text.contains(format_text("{}=\"{}", mark, name));
}

// One that suits the mark in which an argument stands, if it is in any.
std::string_view sample_value(std::string_view argument, std::string_view text) {
    const std::string braced = format_text("{{{}}}", argument);
    if (is_spelt_out("color", '#' + braced, text)) return "ff0000";
    return is_spelt_out("color", braced, text) ? "red" : is_spelt_out("side", braced, text) ? "left" : "1";
}

}  // namespace

Expected<std::vector<detail::TextMark>> marks_in(const Products::Translation& string, std::string_view language) {
    std::vector<detail::TextMark> marks;
    if (!string.check_marks || !string.text.contains('[')) return marks;
    const bool spoken = string.language.empty() || string.key.starts_with("line:");
    const detail::Message message{string.text, language};
    std::vector<MessageArgument> arguments;
    for (const detail::ArgumentUse& use : detail::arguments_of(message))
        arguments.emplace_back(use.name, sample_value(use.name, string.text));
    for (int branch = 0; branch < (arguments.empty() ? 1 : most_branches); ++branch) {
        const Expected<detail::FilledMessage> filled = detail::fill_message(message, arguments, {!spoken, branch});
        if (!filled) return fail(filled.error());
        const Expected<std::string> marked = spoken ? drawn_markup(filled->text, language) : filled->text;
        if (!marked) return fail(marked.error());
        detail::RichText rich;
        if (const Expected<> sound = detail::read_marks(*marked, rich); !sound) return fail(sound.error());
        for (detail::TextMark& mark : rich.marks) {
            if (mark.kind != detail::TextMark::Kind::isolate) marks.push_back(std::move(mark));
        }
    }
    return marks;
}

void note_unknown_mark_names(std::span<const Cooked* const> sources, const Renames& renames, std::string_view stand_in,
                             std::vector<std::string>& notes) {
    std::set<std::uint64_t> sprite_names;
    std::set<std::uint64_t> font_names;
    for (const Cooked* cooked : sources) {
        if (!cooked->about.errors.empty()) return;  // it has made nothing, but its names are not wrong
        for (const Cooked::Picture& picture : cooked->pictures) sprite_names.insert(hash_name(picture.name));
        for (const Cooked::Entry& entry : cooked->entries) {
            if (entry.kind == detail::font_kind) font_names.insert(hash_name(entry.name));
        }
    }
    int noted = 0;
    for (const Cooked* cooked : sources) {
        for (const Products::Translation& string : cooked->about.translations) {
            const auto marks = marks_in(string, string.language.empty() ? stand_in : std::string_view(string.language));
            if (!marks) continue;  // `check_translations` says why
            for (const detail::TextMark& mark : *marks) {
                const bool icon = mark.kind == detail::TextMark::Kind::icon;
                if (!icon && mark.kind != detail::TextMark::Kind::font) continue;
                // A name that an argument completes is known only when it is drawn.
                if (!is_spelt_out(icon ? "icon" : "font", mark.name, string.text)) continue;
                if (!(icon ? sprite_names : font_names).insert(hash_name(mark.name)).second) continue;
                if (is_former_name(mark.name, renames) || ++noted > most_names_noted) continue;
                notes.push_back(format_text(
                    R"({}: {}"{}" names the {} "{}", which is not among the assets; add it, or correct the name)",
                    cooked->about.source.path, string.place, string.key, icon ? "sprite" : "font", mark.name));
            }
        }
    }
}

}  // namespace rondo::cook
