#include <rondo/text/direction.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo {

bool is_right_to_left(std::string_view language_tag) {
    const std::string tag = detail::language_tag(language_tag);
    const std::string_view whole = tag;
    const std::string_view language = whole.substr(0, whole.find('-'));
    std::string_view script = whole.substr(whole.contains('-') ? language.size() + 1 : whole.size());
    script = script.substr(0, script.find('-'));
    if (script.size() == 4) return detail::lists_word(" Adlm Arab Aran Hebr Mand Nkoo Rohg Syrc Thaa ", script);
    return detail::lists_word(" ar arc ary arz ckb dv fa he iw ks lrc mzn nqo pnb prs ps sd syr ug ur yi ", language);
}

}  // namespace rondo
