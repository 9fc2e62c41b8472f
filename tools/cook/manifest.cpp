#include "cook/manifest.hpp"

#include <algorithm>

#include <rondo/platform/files.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::cook {
namespace {

using detail::Document;

// The keys that are the cooker's own, and so are for any file.
constexpr std::string_view general_keys[] = {"group", "filter", "raw", "skip"};

// What the value of a general key should have been; empty if it is that.
std::string_view fault_in(std::string_view key, const Document& value) {
    if (key == "group" && value.kind != Document::Kind::text) return "a name in quotes";
    if (key == "filter" && value.text != "nearest" && value.text != "linear") return R"("nearest" or "linear")";
    if ((key == "raw" || key == "skip") && value.kind != Document::Kind::boolean) return "true or false";
    return {};
}

// A name or a folder as a pak has it.
std::string name_in_pak(std::string_view written) {
    std::string name = composed(written);
    if (name.ends_with('/')) name.pop_back();
    return name;
}

Expected<Document> manifest_document(ByteView file) {
    Expected<Document> document = detail::parse_json(file);
    if (!document) return document;
    if (document->kind != Document::Kind::record) return fail(R"(is no manifest; write {{"files": {{...}}}})");
    if (const Document* given = document->find("rondo_manifest");
        given != nullptr && given->bits != Manifest::version) {
        return fail("is not in manifest format {}, which this build reads; use a newer Rondo", Manifest::version);
    }
    return document;
}

}  // namespace

Manifest Manifest::read(const std::string& path) {
    const Expected<Bytes> file = platform::read_file(path, detail::max_json_size);
    if (file) return parse(*file, path);
    Manifest unread;
    unread.mistakes.push_back(file.error());
    unread.readable = false;
    return unread;
}

Manifest Manifest::parse(ByteView file, const std::string& path) {
    Manifest manifest;
    manifest.path_ = manifest.renames.manifest = path;
    const Expected<Document> document = manifest_document(file);
    manifest.readable = document.has_value();
    if (!document) manifest.refuse(document.error().message);
    for (std::size_t i = 0; document && i < document->keys.size(); ++i) {
        const std::string& key = document->keys[i];
        const Document& value = document->items[i];
        if (key == "files") {
            manifest.add_rules(value);
        } else if (key == "renamed") {
            manifest.add_renames(value);
        } else if (key == "language") {
            manifest.language = detail::language_tag(value.text);
            if (manifest.language.empty()) manifest.refuse(R"(has a wrong "language"; give a tag such as "de")");
        } else if (key == "pseudo_language") {
            manifest.pseudo_language = value.bits != 0;
            if (value.kind != Document::Kind::boolean)
                manifest.refuse(R"(has a wrong "pseudo_language"; give true or false)");
        } else if (key != "rondo_manifest") {
            manifest.refuse(format_text(
                R"(there is no key "{}"; there are: rondo_manifest, language, files, renamed, pseudo_language)", key));
        }
    }
    return manifest;
}

void Manifest::add_rules(const Document& rules) {
    if (rules.kind != Document::Kind::record) return refuse(R"("files" is not an object; write {"*.png": {...}})");
    for (std::size_t i = 0; i < rules.items.size(); ++i) {
        const std::string& pattern = rules.keys[i];
        const Document& rule = rules.items[i];
        if (rule.kind != Document::Kind::record) {
            refuse(format_text(R"("{}" is not an object; give it settings, such as {{"group": "name"}})", pattern));
            continue;
        }
        Document sound{Document::Kind::record};
        for (std::size_t k = 0; k < rule.keys.size(); ++k) {
            if (const std::string_view wanted = fault_in(rule.keys[k], rule.items[k]); !wanted.empty()) {
                refuse(format_text(R"("{}" has a wrong "{}"; give {})", pattern, rule.keys[k], wanted));
            } else {
                sound.set(rule.keys[k], rule.items[k]);
            }
        }
        rules_.set(pattern, std::move(sound));
    }
}

void Manifest::add_renames(const Document& names) {
    if (names.kind != Document::Kind::record) return refuse(R"("renamed" is not an object; write {"old": "new"})");
    for (std::size_t i = 0; i < names.items.size(); ++i) {
        const std::string from = name_in_pak(names.keys[i]);
        const std::string to = name_in_pak(names.items[i].text);
        if (from.empty() || (to.empty() && names.items[i].kind != Document::Kind::null)) {
            refuse(format_text(R"("renamed" has a wrong "{}"; give an old name its new one, or null)", names.keys[i]));
        } else {
            renames.steps[from] = to;
        }
    }
}

void Manifest::refuse(std::string_view cause) { mistakes.push_back({format_text("{}: {}", path_, cause)}); }

Manifest::Choices Manifest::choices_for(std::string_view file) const {
    Choices choices;
    for (std::size_t i = 0; i < rules_.items.size(); ++i) {
        if (!matches_pattern(rules_.keys[i], file)) continue;
        const Document& rule = rules_.items[i];
        for (std::size_t k = 0; k < rule.keys.size(); ++k) {
            const std::string& key = rule.keys[k];
            const Document& value = rule.items[k];
            if (key == "group") choices.group = value.text;
            if (key == "filter") choices.nearest = value.text == "nearest";
            if (key == "raw") choices.raw = value.bits != 0;
            if (key == "skip") choices.skip = value.bits != 0;
            if (std::ranges::contains(general_keys, key)) continue;
            Document& settings = choices.settings;
            const auto known = std::ranges::find(settings.keys, key);
            if (known == settings.keys.end()) {
                settings.set(key, value);
            } else {
                settings.items[known - settings.keys.begin()] = value;
            }
        }
    }
    return choices;
}

void Manifest::audit(std::span<const Products* const> imports, std::vector<Error>& errors,
                     std::vector<std::string>& notes) const {
    for (std::size_t i = 0; i < rules_.items.size(); ++i) {
        std::vector<std::string_view> known(std::begin(general_keys), std::end(general_keys));
        bool matched = false;
        bool sure = true;  // an import that failed may not have come to its settings
        for (const Products* products : imports) {
            if (!matches_pattern(rules_.keys[i], products->source.file_name())) continue;
            matched = true;
            sure = sure && products->errors.empty();
            for (const std::string& key : products->settings_read) {
                if (!std::ranges::contains(known, key)) known.push_back(key);
            }
        }
        if (!matched) {
            notes.push_back(
                format_text(R"({}: "{}" matches no file; write a path under the folder, with its extension)", path_,
                            rules_.keys[i]));
        }
        for (const std::string& key : rules_.items[i].keys) {
            if (!matched || !sure || std::ranges::contains(known, key)) continue;
            std::string names;
            for (const std::string_view name : known) names.append(names.empty() ? "" : ", ").append(name);
            errors.push_back({format_text(R"({}: the files of "{}" have no setting "{}"; they have: {})", path_,
                                          rules_.keys[i], key, names)});
        }
    }
}

bool matches_pattern(std::string_view pattern, std::string_view path) {
    std::string wanted = lower_case(composed(pattern));
    std::ranges::replace(wanted, '\\', '/');
    if (wanted.starts_with("./")) wanted.erase(0, 2);
    if (wanted.ends_with('/')) wanted.pop_back();
    const std::string name = lower_case(composed(path));

    // Which places in the name the pattern so far can end at. Trying each in turn instead could take forever.
    std::string ends(name.size() + 1, false);
    ends[0] = true;
    for (std::string_view rest = wanted; !rest.empty();) {
        const std::size_t length = rest.starts_with("**/") ? 3 : rest.starts_with("**") ? 2 : 1;
        std::string next(ends.size(), false);
        bool open = false;
        for (std::size_t at = 0; at < ends.size(); ++at) {
            const bool after_slash = at > 0 && name[at - 1] == '/';
            const bool inside_letter = at < name.size() && (name[at] & 0xC0) == 0x80;
            if (rest[0] == '*') {
                open = ends[at] != 0 || (open && (length > 1 || !after_slash));
                next[at] = static_cast<char>(ends[at] != 0 || (open && (length < 3 || after_slash)));
            } else if (rest[0] == '?') {
                next[at] = static_cast<char>(open && !inside_letter);
                open = inside_letter ? open : ends[at] != 0 && name[at] != '/';
            } else {
                next[at] = static_cast<char>(at > 0 && ends[at - 1] != 0 && name[at - 1] == rest[0]);
            }
        }
        ends = std::move(next);
        rest.remove_prefix(length);
    }
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (ends[at] != 0 && name[at] == '/') return true;
    }
    return ends.back() != 0;
}

}  // namespace rondo::cook
