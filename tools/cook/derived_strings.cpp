#include "cook/derived_strings.hpp"

#include <algorithm>

#include <rondo/text/message.hpp>

#include "cook/pseudo_language.hpp"
#include "cook/string_sheet.hpp"

namespace rondo::cook {
namespace {

bool have_same_arguments(const detail::Message& one, const detail::Message& other) {
    return std::ranges::equal(detail::arguments_of(one), detail::arguments_of(other), {}, &detail::ArgumentUse::name,
                              &detail::ArgumentUse::name);
}

}  // namespace

StringIndex::StringIndex(std::span<const Products* const> imports, const std::string& language)
    : stand_in(language.empty() ? "en" : language) {
    std::vector<Text> msgids;
    std::vector<std::pair<std::string, Text>> all;  // with their languages
    for (const Products* products : imports) {
        for (const auto& entry : products->entries) {
            if (entry.kind == detail::strings_kind) languages.try_emplace(entry.name.substr(0, entry.name.find(' ')));
        }
        for (const Products::Translation& string : products->translations) {
            all.emplace_back(string.language.empty() ? stand_in : string.language, Text{&products->source, &string});
            languages.try_emplace(all.back().first);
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
    for (const auto& [tag, text] : all) {
        if (tag == stand_in && !text.string->text.empty()) originals.try_emplace(text.string->key, text);
    }
    for (const Text& text : msgids) {
        if (detail::fill_message({text.message(), stand_in}, {})) originals.try_emplace(text.string->key, text);
    }
    for (const auto& [tag, text] : all) {
        const Products::Translation& string = *text.string;
        if (text.message().empty()) continue;
        if (!string.text.empty() && is_outdated(text)) {
            const detail::Message now{originals.at(string.key).message(), stand_in};
            if (!have_same_arguments({string.original, stand_in}, now) && !have_same_arguments({string.text, tag}, now))
                withdrawn.insert(&string);
        }
        (string.text.empty() || withdrawn.contains(&string) ? drafts : languages)[tag].try_emplace(string.key, text);
    }
}

bool StringIndex::is_outdated(const Text& text) const {
    const Products::Translation& string = *text.string;
    if (string.language == stand_in || string.original.empty() || string.original == string.key) return false;
    const Texts& originals = languages.at(stand_in);
    const auto original = originals.find(string.key);
    // Where the original is in a .po file too, the msgid of both may be only a name.
    return original != originals.end() && original->second.message() != string.original &&
           original->second.string->original != string.original;
}

void add_derived_strings(std::span<const Cooked* const> sources, const LinkOptions& options, detail::PakWriter& pak) {
    std::vector<const Products*> imports;
    for (const Cooked* cooked : sources) imports.push_back(&cooked->about);
    const StringIndex index(imports, options.language);
    for (const auto& [language, texts] : index.languages) {
        StringSheet sheet;
        for (const auto& [key, text] : texts) {
            if (text.source->extension == ".po") sheet.emplace(hash_name(key), text.message());
        }
        if (!sheet.empty())
            pak.add(detail::strings_kind, language + " .po", compressed(strings_entry(sheet), options.effort), "");
    }
    if (!options.pseudo_language) return;
    StringSheet pseudo;
    for (const auto& [key, text] : index.languages.at(index.stand_in))
        pseudo.emplace(hash_name(key), pseudo_message(text.message()));
    if (pseudo.empty()) return;
    pak.add(detail::strings_kind, format_text("{} .pseudo", detail::pseudo_language),
            compressed(strings_entry(pseudo), options.effort), "");
    if (options.notes != nullptr)
        options.notes->push_back(format_text(
            R"(rondo.json: players can choose the pseudo-language '{}'; take "pseudo_language" out before you ship)",
            detail::pseudo_language));
}

}  // namespace rondo::cook
