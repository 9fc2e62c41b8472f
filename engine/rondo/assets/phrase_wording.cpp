#include <rondo/assets/phrase_wording.hpp>
#include <rondo/text/marks.hpp>
#include <rondo/text/plurals.hpp>

namespace rondo::detail {

std::string PhraseWording::text_of(const Phrase& words) {
    const std::string& text = words;
    if (words.is_plain()) return plain(text);
    if (!words.key_) {
        std::string joined;
        for (const PhraseArgument& part : words.arguments_) joined += text_of(part.value);
        return joined;
    }

    using Kind = MessageArgument::Kind;
    std::vector<MessageArgument> arguments;
    arguments.reserve(words.arguments_.size());
    for (const PhraseArgument& given : words.arguments_) {
        const bool as_it_is = given.value.is_plain();
        MessageArgument& argument = arguments.emplace_back(given.name, std::string_view(given.value));
        if (!as_it_is) argument.text = PhraseWording(assets_, language_, for_marks_).text_of(given.value);
        argument.whole = given.whole;
        if (given.whole || given.real || !as_it_is) argument.kind = as_it_is ? Kind::number : Kind::marked;
    }
    if (words.key_ == Phrase::own_message) {
        const std::string_view language = strings_of(assets_).choose(language_);
        return fill({text, plural_category(language, 1) ? language : "en"}, text, arguments);
    }
    HashedName key = words.key_;
    key.text = text;
    return text_of(key, arguments);
}

std::string PhraseWording::text_of(HashedName key, std::span<const MessageArgument> arguments) {
    const MissingNames& missing = pak_of(assets_).missing();
    std::optional<Message> message = strings_of(assets_).find(language_, key.hash);
    if (const auto was = message ? std::nullopt : pak_of(assets_).former(key)) {
        message = strings_of(assets_).find(language_, hash_name(was->present));
    }
    if (!message) {
        if (missing.is_new("string", key.hash)) {
            log_line("warning: there is no string {}; add it to a table in assets/strings/", missing.quoted(key));
        }
        const std::string name = missing.text_of(key);
        return plain(name.empty() ? "???" : name);
    }
    if (found_in_.empty()) found_in_ = message->language;
    return fill(*message, key, arguments);
}

std::string PhraseWording::fill(const Message& message, HashedName key,
                                std::span<const MessageArgument> arguments) const {
    Expected<FilledMessage> filled = fill_message(message, arguments, {.for_marks = for_marks_});
    const std::string_view name = key.text.empty() ? message.text : key.text;
    if ((!filled || !filled->lacking.empty()) && pak_of(assets_).missing().is_new(message.language, key.hash)) {
        // The cooker has checked the messages of the tables, but not those of `rich_text`.
        log_line("warning: the string '{}' in '{}' {}", name, message.language,
                 filled ? format_text("has the argument {{{}}}; give it one, or correct the name", filled->lacking)
                        : filled.error().message);
    }
    return filled ? std::move(filled->text) : plain(message.text);
}

std::string PhraseWording::plain(std::string_view text) const {
    if (!for_marks_) return std::string(text);
    std::string apart;
    append_plain(apart, plain_part, text);
    return apart;
}

void PhraseWording::append_key(std::string& key, const Phrase& words) {
    const std::uint64_t head[] = {words.key_.hash(), std::uint64_t{words.size()} << 32 | words.arguments_.size()};
    key += rondo::text_of(std::as_bytes(std::span(head)));
    key += std::string_view(words);
    for (const PhraseArgument& argument : words.arguments_) {
        key += argument.name;
        key += argument.whole ? '\1' : argument.real ? '\2' : '\0';
        append_key(key, argument.value);
    }
}

}  // namespace rondo::detail
