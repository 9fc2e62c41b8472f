#include "cook/derived_strings.hpp"

#include <rondo/text/message.hpp>

#include "cook/pseudo_language.hpp"
#include "cook/string_sheet.hpp"

namespace rondo::cook {

StringIndex::StringIndex(std::span<const Products* const> imports, const std::string& language)
    : stand_in(language.empty() ? "en" : language) {
    std::vector<Text> msgids;
    for (const Products* products : imports) {
        for (const auto& entry : products->entries) {
            if (entry.kind == detail::strings_kind) languages.try_emplace(entry.name.substr(0, entry.name.find(' ')));
        }
        for (const Products::Translation& string : products->translations) {
            languages[string.language.empty() ? stand_in : string.language].try_emplace(string.key, &products->source,
                                                                                        &string);
            // A line that has left the story stays out of it.
            if (!string.original.empty() && !string.key.starts_with("line:"))
                msgids.push_back({&products->source, &string, true});
        }
    }
    // As a game chooses it: "en" sorts just before "en-GB".
    const auto nearest = languages.lower_bound(stand_in);
    if (nearest != languages.end() && (nearest->first + '-').starts_with(stand_in + '-')) {
        stand_in = nearest->first;
    } else if (msgids.empty() && !languages.empty()) {
        stand_in = languages.begin()->first;
    }
    Texts& originals = languages[stand_in];
    for (const Text& text : msgids) {
        if (detail::fill_message({text.message(), stand_in}, {})) originals.try_emplace(text.string->key, text);
    }
}

void add_derived_strings(std::span<const Cooked* const> sources, const LinkOptions& options, detail::PakWriter& pak) {
    std::vector<const Products*> imports;
    for (const Cooked* cooked : sources) imports.push_back(&cooked->about);
    const StringIndex index(imports, options.language);
    StringSheet msgids;
    StringSheet pseudo;
    for (const auto& [key, text] : index.languages.at(index.stand_in)) {
        if (text.is_msgid) msgids.emplace(hash_name(key), text.message());
        if (options.pseudo_language) pseudo.emplace(hash_name(key), pseudo_message(text.message()));
    }
    if (!msgids.empty())
        pak.add(detail::strings_kind, index.stand_in + " .po", compressed(strings_entry(msgids), options.effort), "");
    if (pseudo.empty()) return;
    pak.add(detail::strings_kind, format_text("{} .pseudo", detail::pseudo_language),
            compressed(strings_entry(pseudo), options.effort), "");
    if (options.notes != nullptr)
        options.notes->push_back(format_text(
            R"(rondo.json: players can choose the pseudo-language '{}'; take "pseudo_language" out before you ship)",
            detail::pseudo_language));
}

}  // namespace rondo::cook
