#include "cook/link.hpp"

#include <deque>
#include <set>

#include <rondo/assets/art_format.hpp>
#include <rondo/assets/string_tables.hpp>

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

class Linker {
public:
    std::vector<Error> errors;
    std::map<std::pair<detail::PakKind, std::string_view>, Made> made;

    void add(const LinkPart& part) {
        const Products& about = part.cooked->about;
        errors.insert(errors.end(), about.errors.begin(), about.errors.end());
        if (!about.errors.empty()) return;

        for (const auto& [kind, name, blob] : part.cooked->entries) {
            // These are small, and a game would be the worse for a moment without them.
            const bool always = kind == detail::shader_kind || kind == detail::strings_kind;
            add(kind, name, {&about.source, &blob, nullptr, always ? "" : std::string_view(part.group), false});
            if (kind == detail::shader_kind && ++shaders_ == detail::max_shaders + 1) {
                refuse(about.source, format_text("a game may have {} shaders; merge some, and choose with value()",
                                                 detail::max_shaders));
            }
        }
        for (const Cooked::Picture& picture : part.cooked->pictures) {
            add(detail::sprite_kind, picture.name,
                {&about.source, &picture.pixels, &picture, part.group, part.nearest});
        }
        if (font_pages_ + about.font_pages <= detail::max_font_pages) {
            font_pages_ += about.font_pages;
        } else {
            refuse(about.source, format_text("does not fit, as a game's fonts may take {} pages of glyphs; list the "
                                             "\"ranges\" that the game needs in the manifest",
                                             detail::max_font_pages));
        }
        for (const std::string& thing : about.defined) {
            const auto [first, added] = defined_.try_emplace(thing, &about.source);
            if (added) continue;
            return refuse(about.source, format_text("has {}, as {} does; remove one", thing, first->second->path));
        }
    }

private:
    void add(detail::PakKind kind, std::string_view name, const Made& thing) {
        const auto [found, added] = made.try_emplace({kind, name}, thing);
        if (added) return;
        Made& first = found->second;
        const bool same_shape =
            thing.picture == nullptr || first.picture == nullptr || thing.picture->size == first.picture->size;
        const bool both_own_it = thing.source->name == name && first.source->name == name;
        if (!same_shape || thing.blob->checksum != first.blob->checksum || both_own_it) {
            // One line is enough for two files whose every frame clashes.
            if (!clashes_.emplace(first.source, thing.source).second) return;
            refuse(*thing.source,
                   format_text("has the same name, '{}', as {}; rename or remove one", name, first.source->path));
        }
        if (first.group != thing.group) first.group = {};
        first.nearest = first.nearest || thing.nearest;
    }

    void refuse(const Source& source, std::string_view cause) {
        errors.push_back({format_text("{}: {}", source.path, cause)});
    }

    std::map<std::string_view, const Source*> defined_;
    std::set<std::pair<const Source*, const Source*>> clashes_;
    int shaders_ = 0;
    std::size_t font_pages_ = 0;
};

}  // namespace

void drop_consumed(std::vector<LinkPart>& parts) {
    std::set<std::string_view> consumed;
    for (const LinkPart& part : parts) {
        const Products& about = part.cooked->about;
        for (const std::string& name : about.consumed) {
            if (name != about.source.file_name()) consumed.insert(name);
        }
    }
    if (consumed.empty()) return;
    std::erase_if(parts,
                  [&](const LinkPart& part) { return consumed.contains(part.cooked->about.source.file_name()); });
}

Linked link_pak(std::span<const LinkPart> parts, const LinkOptions& options) {
    Linker linker;
    for (const LinkPart& part : parts) linker.add(part);
    if (!linker.errors.empty()) return std::unexpected(std::move(linker.errors));

    detail::PakWriter pak;
    std::vector<AtlasSprite> sprites;
    for (const auto& [key, made] : linker.made) {
        if (made.picture != nullptr) {
            sprites.push_back({made.source, made.picture, made.group, made.nearest});
        } else {
            pak.add(key.first, std::string(key.second), *made.blob, std::string(made.group));
        }
    }
    if (!options.language.empty()) pak.add(detail::language_kind, options.language, {});
    return add_atlas(sprites, options, pak)
        .and_then([&] { return pak.finish(); })
        .transform_error([](const Error& error) { return std::vector{error}; });
}

Linked make_pak(std::span<const Products> imports) {
    std::deque<Cooked> cooked;
    std::vector<LinkPart> parts;
    for (const Products& products : imports)
        parts.push_back({&cooked.emplace_back(Cooked::from(products, Effort::none))});
    drop_consumed(parts);
    return link_pak(parts, {});
}

}  // namespace rondo::cook
