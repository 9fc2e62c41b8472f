#include <algorithm>
#include <array>

#include <rondo/text/direction.hpp>

namespace rondo {

bool is_right_to_left(std::string_view language_tag) {
    constexpr std::array<std::string_view, 8> languages{"ar", "ckb", "dv", "fa", "he", "ps", "ur", "yi"};
    return std::ranges::contains(languages, language_tag.substr(0, language_tag.find('-')));
}

}  // namespace rondo
