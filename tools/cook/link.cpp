#include "cook/link.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <set>

#include <rondo/pak/art_format.hpp>
#include <rondo/text/string_tables.hpp>

#include "cook/derived_strings.hpp"
#include "cook/dialogue.hpp"

namespace rondo::cook {
namespace {

// An entry or a picture, by whichever source made it first.
struct Made {
    const Source* source;
    const detail::PakBlob* blob;
    const Cooked::Picture* picture;
    std::string_view group;
    bool nearest;
};

// An editor's export may have any colour under a clear pixel, and may round a blend the other way.
bool look_alike(const Cooked::Picture& one, const Cooked::Picture& other) {
    constexpr int tolerance = 2;
    const Bytes a = contents_of(one.pixels);
    const Bytes b = contents_of(other.pixels);
    for (std::size_t at = 0; at < a.size(); ++at) {
        const auto shown = [&](const Bytes& pixels) {
            const int alpha = std::to_integer<int>(pixels[at | 3]);
            return at % 4 == 3 ? alpha * 255 : alpha * std::to_integer<int>(pixels[at]);
        };
        if (std::abs(shown(a) - shown(b)) > tolerance * 255) return false;
    }
    return true;
}

bool show_the_same(const Made& one, const Made& other) {
    if (one.picture == nullptr || other.picture == nullptr) return one.blob->checksum == other.blob->checksum;
    return one.picture->size == other.picture->size &&
           (one.blob->checksum == other.blob->checksum || look_alike(*one.picture, *other.picture));
}

PresentNames names_in(std::span<const LinkPart> parts) {
    PresentNames names{.labels = {"master", "music", "effects"}};
    for (const LinkPart& part : parts) {
        const Cooked& cooked = *part.cooked;
        names.labels.insert(part.group);
        names.labels.insert(cooked.about.labels.begin(), cooked.about.labels.end());
        for (const auto& entry : cooked.entries) names.assets[entry.name].insert(entry.kind);
        for (const auto& picture : cooked.pictures) names.assets[picture.name].insert(detail::sprite_kind);
        for (const auto& string : cooked.about.translations) names.assets[string.key].insert(detail::strings_kind);
        // A file that is broken has made nothing, but its name is not wrong.
        if (!cooked.about.errors.empty()) names.assets[cooked.about.source.name].insert(detail::PakKind{});
    }
    return names;
}

class Linker {
public:
    std::vector<Error> errors;
    std::map<std::pair<detail::PakKind, std::string_view>, Made> made;

    void add(const LinkPart& part) {
        const Products& about = part.cooked->about;
        errors.insert(errors.end(), about.errors.begin(), about.errors.end());
        if (!about.errors.empty()) return;

        for (const auto& [kind, name, blob] : part.cooked->entries) {
            if (kind == yarn_source_kind) continue;
            // These are small, and a game would be the worse for a moment without them.
            const bool always =
                kind == detail::shader_kind || kind == detail::strings_kind || kind == detail::shaper_kind;
            add(kind, name, {&about.source, &blob, nullptr, always ? "" : std::string_view(part.group), false});
            if (kind == detail::font_kind && ++fonts_ == detail::max_fonts + 1)
                refuse(about.source, format_text("a game may have {} fonts; remove some", detail::max_fonts));
            if (kind == detail::shader_kind && ++shaders_ == detail::max_shaders + 1) {
                refuse(about.source, format_text("a game may have {} shaders; merge some, and choose with value()",
                                                 detail::max_shaders));
            }
        }
        for (const Cooked::Picture& picture : part.cooked->pictures) {
            add(detail::sprite_kind, picture.name,
                {&about.source, &picture.pixels, &picture, part.group, part.nearest});
        }
    }

private:
    void add(detail::PakKind kind, std::string_view name, const Made& thing) {
        const auto [found, added] = made.try_emplace({kind, name}, thing);
        if (added) return;
        Made& first = found->second;
        // Two files whose names differ only in their letter case cannot both be checked out on Windows or macOS.
        const bool twins = thing.source != first.source && thing.source->name == first.source->name &&
                           thing.source->extension == first.source->extension;
        // One line is enough for two files whose every frame clashes.
        if (!clashes_.contains({first.source, thing.source}) && (twins || !show_the_same(first, thing))) {
            clashes_.emplace(first.source, thing.source);
            refuse(
                *thing.source,
                format_text(R"(has the same name, '{}', as {}; rename or remove one, or leave one out with the line )"
                            R"("{}": {{"skip": true}} or "{}": {{"skip": true}} under "files" in rondo.json)",
                            name, first.source->path, thing.source->file_name(), first.source->file_name()));
        }
        if (first.group != thing.group) first.group = {};
        first.nearest = first.nearest || thing.nearest;
    }

    void refuse(const Source& source, std::string_view cause) {
        errors.push_back({format_text("{}: {}", source.path, cause)});
    }

    std::set<std::pair<const Source*, const Source*>> clashes_;
    int shaders_ = 0;
    int fonts_ = 0;
};

}  // namespace

void drop_consumed(std::vector<LinkPart>& parts) {
    // A file can consume only one of its own folder of assets.
    const auto root_of = [](const Source& source) {
        std::string_view root = source.path;
        for (auto up = std::ranges::count(source.name, '/'); up >= 0; --up)
            root = root.substr(0, root.contains('/') ? root.rfind('/') : 0);
        return root;
    };
    std::set<std::pair<std::string_view, std::string>> consumed;
    for (const LinkPart& part : parts) {
        const Products& about = part.cooked->about;
        for (const std::string& name : about.consumed) {
            if (name != about.source.file_name()) consumed.emplace(root_of(about.source), name);
        }
    }
    if (consumed.empty()) return;
    std::erase_if(parts, [&](const LinkPart& part) {
        const Source& source = part.cooked->about.source;
        return consumed.contains({root_of(source), source.file_name()});
    });
}

Linked link_pak(std::span<const LinkPart> parts, const LinkOptions& options, const Renames& renames) {
    Linker linker;
    std::vector<const Cooked*> sources;
    for (const LinkPart& part : parts) {
        linker.add(part);
        sources.push_back(part.cooked);
    }
    detail::PakWriter pak;
    for (Error& mistake : add_dialogue(sources, options, pak)) linker.errors.push_back(std::move(mistake));
    if (!renames.steps.empty()) {
        const std::vector<Error> mistakes = add_former_names(renames, names_in(parts), pak);
        linker.errors.insert(linker.errors.end(), mistakes.begin(), mistakes.end());
    }
    if (!linker.errors.empty()) return std::unexpected(std::move(linker.errors));

    std::vector<AtlasSprite> sprites;
    for (const auto& [key, made] : linker.made) {
        if (made.picture != nullptr) {
            sprites.push_back({made.source, made.picture, made.group, made.nearest});
        } else {
            pak.add(key.first, std::string(key.second), *made.blob, std::string(made.group));
        }
    }
    add_derived_strings(sources, options, pak);
    if (!options.language.empty()) pak.add(detail::language_kind, options.language, {});
    return add_atlas(sprites, options, pak)
        .and_then([&] { return pak.finish(); })
        .transform_error([](const Error& error) { return std::vector{error}; });
}

Linked make_pak(std::span<const Products> imports, const LinkOptions& options) {
    std::deque<Cooked> cooked;
    std::vector<LinkPart> parts;
    for (const Products& products : imports)
        parts.push_back({&cooked.emplace_back(Cooked::from(products, Effort::none))});
    drop_consumed(parts);
    return link_pak(parts, options);
}

}  // namespace rondo::cook
