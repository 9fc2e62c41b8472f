#include <rondo/assets/localized.hpp>
#include <rondo/text/message.hpp>

namespace rondo {

std::string localized(const Catalog& assets, HashedName key, std::initializer_list<MessageArgument> arguments) {
    return detail::localized_in(assets, assets.language(), key, arguments);
}

std::string detail::localized_in(const Catalog& assets, std::string_view language, HashedName key,
                                 std::span<const MessageArgument> arguments) {
    const MissingNames& missing = detail::pak_of(assets).missing();
    std::optional<Message> message = detail::strings_of(assets).find(language, key.hash);
    if (const auto was = message ? std::nullopt : detail::pak_of(assets).former(key)) {
        message = detail::strings_of(assets).find(language, hash_name(was->present));
    }
    if (!message) {
        if (missing.is_new("string", key.hash)) {
            log_line("warning: there is no string {}; add it to a table in assets/strings/", missing.quoted(key));
        }
        const std::string name = missing.text_of(key);
        return name.empty() ? "???" : name;
    }
    Expected<FilledMessage> filled = fill_message(*message, arguments);
    if (!filled) return std::string(message->text);  // the cooker lets no such message through
    if (!filled->lacking.empty() && missing.is_new(message->language, key.hash)) {
        log_line("warning: the string '{}' in '{}' has the argument {{{}}}; give it one, or correct the name",
                 key.text.empty() ? message->text : key.text, message->language, filled->lacking);
    }
    return std::move(filled->text);
}

}  // namespace rondo
