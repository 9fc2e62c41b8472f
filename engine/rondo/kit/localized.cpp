#include <rondo/kit/localized.hpp>
#include <rondo/kit/message.hpp>

namespace rondo {

std::string localized(const Catalog& assets, HashedName key, std::initializer_list<MessageArgument> arguments) {
    const detail::MissingNames& missing = assets.pak().missing();
    const std::optional<detail::Message> message = assets.strings().find(assets.language(), key.hash);
    const auto name = [&] { return key.text.empty() ? format_text("{:016x}", key.hash) : std::string(key.text); };
    if (!message) {
        if (missing.is_new("string", key.hash)) {
            log_line("warning: there is no string '{}'; add it to a table in assets/strings/", name());
        }
        return name();
    }
    Expected<detail::FilledMessage> filled = detail::fill_message(*message, arguments);
    if (!filled) return std::string(message->text);  // the cooker lets no such message through
    if (!filled->lacking.empty() && missing.is_new(message->language, key.hash)) {
        log_line("warning: the string '{}' in '{}' has the argument {{{}}}; give it one, or correct the name", name(),
                 message->language, filled->lacking);
    }
    return std::move(filled->text);
}

}  // namespace rondo
