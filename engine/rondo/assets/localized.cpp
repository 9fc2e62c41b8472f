#include <rondo/assets/localized.hpp>
#include <rondo/assets/phrase_wording.hpp>

namespace rondo {

std::string localized(const Catalog& assets, HashedName key, std::initializer_list<MessageArgument> arguments) {
    return detail::PhraseWording(assets, assets.language(), false).text_of(key, arguments);
}

}  // namespace rondo
