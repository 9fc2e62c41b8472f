#include <rondo/assets/phrase.hpp>
#include <rondo/assets/phrase_wording.hpp>

namespace rondo {

Phrase::Phrase() = default;
Phrase::Phrase(std::string text) : std::string(std::move(text)) {}
Phrase::Phrase(const char* text) : std::string(text) {}
Phrase::Phrase(std::string_view text) : std::string(text) {}
Phrase::Phrase(const Phrase& other) = default;
Phrase::Phrase(Phrase&& other) noexcept = default;
Phrase& Phrase::operator=(const Phrase& other) = default;
Phrase& Phrase::operator=(Phrase&& other) noexcept = default;
Phrase::~Phrase() = default;

Phrase phrase(HashedName key, std::initializer_list<PhraseArgument> arguments) {
    Phrase made(key.text);
    made.key_ = key;
    made.arguments_ = arguments;
    return made;
}

Phrase rich_text(std::string_view message, std::initializer_list<PhraseArgument> arguments) {
    Phrase made(message);
    made.key_ = Phrase::own_message;
    made.arguments_ = arguments;
    return made;
}

std::string Phrase::localized(const Catalog& assets) const { return localized(assets, assets.language()); }

std::string Phrase::localized(const Catalog& assets, std::string_view language) const {
    return detail::PhraseWording(assets, language, false).text_of(*this);
}

bool Phrase::is_plain() const { return !key_ && arguments_.empty(); }

Phrase& Phrase::operator+=(const PhraseOrText& more) {
    if (more.value.empty()) return *this;
    if (empty()) return *this = more.value;
    if (!is_plain() || !more.value.is_plain()) {
        if (key_ || is_plain()) {
            PhraseArgument first("", *this);
            key_ = {};
            arguments_ = {std::move(first)};
        }
        arguments_.emplace_back("", more);
    }
    append(more.value);
    return *this;
}

Phrase& Phrase::operator+=(char letter) { return *this += std::string(1, letter); }

bool Phrase::equals(const Phrase& other) const {
    const bool by_text = is_plain() || key_ == own_message;
    return key_ == other.key_ && arguments_ == other.arguments_ && (!by_text || compare(other) == 0);
}

}  // namespace rondo
