#include <algorithm>

#include <rondo/assets/catalog.hpp>
#include <rondo/kit/dialogue/dialogue_line.hpp>
#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/text/direction.hpp>
#include <rondo/text/message.hpp>

namespace rondo {
namespace {

DialogueText worded_line(const DialogueLine& line, const detail::Message& message, detail::SpeakerMark mark) {
    std::vector<std::string> names(line.values.size());
    std::vector<MessageArgument> arguments;
    const bool right_to_left = is_right_to_left(message.language);
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = format_text("{}", i);
        arguments.emplace_back(names[i], detail::as_markup(line.values[i], right_to_left));
        if (line.values[i].kind() == DialogueValue::Kind::number) arguments.back().kind = MessageArgument::Kind::number;
    }
    const Expected<detail::FilledMessage> filled = detail::fill_message(message, arguments);
    const std::string_view marked = filled ? filled->text : message.text;
    // The cooker has checked both, but a value may still be the name of a tag that nothing closes.
    DialogueText text =
        detail::read_markup(marked, message.language, mark).value_or(DialogueText{std::string(marked), {}, {}});
    text.right_to_left = right_to_left;
    return text;
}

}  // namespace

const DialogueValue* MarkupRange::property(std::string_view called) const {
    const auto found = std::ranges::find(properties, called, &Property::name);
    return found != properties.end() ? &found->value : nullptr;
}

std::string_view DialogueText::speech() const {
    const auto name = std::ranges::find(ranges, "character", &MarkupRange::name);
    return std::string_view(text).substr(name != ranges.end() && name->start == 0 ? name->length : 0);
}

DialogueText DialogueLine::localized(const Catalog& assets) const { return localized(assets, assets.language()); }

DialogueText DialogueLine::localized(const Catalog& assets, std::string_view language) const {
    const detail::StringTables& tables = detail::strings_of(assets);
    const std::optional<detail::Message> written = tables.find({}, hash_name(key));
    if (!written || detail::arguments_of(*written).size() != values.size()) return {};
    DialogueText original = worded_line(*this, *written, detail::SpeakerMark::colon);
    const detail::Message translated = tables.find(language, hash_name(key)).value_or(*written);
    if (translated.text.data() == written->text.data()) return original;

    // A translator's colon makes no speaker of a narrator's first words.
    DialogueText text = worded_line(
        *this, translated, original.speaker.empty() ? detail::SpeakerMark::none : detail::SpeakerMark::any_colon);
    if (text.speaker.empty()) text.speaker = std::move(original.speaker);
    return text;
}

std::optional<std::string_view> DialogueLine::tag(std::string_view name) const {
    for (const std::string_view whole : tags) {
        if (whole == name) return std::string_view();
        if (whole.starts_with(name) && whole[name.size()] == ':') return whole.substr(name.size() + 1);
    }
    return {};
}

}  // namespace rondo
