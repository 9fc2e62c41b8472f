#include "rondo/info_command.hpp"

#include <algorithm>
#include <fstream>

#include <rondo/app/open_assets.hpp>
#include <rondo/assets/art/sheet.hpp>
#include <rondo/assets/catalog.hpp>
#include <rondo/kit/map/tile_map.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/store/save_format.hpp>

#include "rondo/state_files.hpp"

namespace rondo::tool {
namespace {

using detail::Document;

Document count_fact(std::size_t count) { return {Document::Kind::natural, count}; }

// Rondo's own files are known by how they begin, whatever they are called.
std::string start_of(const std::string& path) {
    std::string start(64, '\0');
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(cook::native_path(path), ignored)) return {};
    std::ifstream file(cook::native_path(path), std::ios::binary);
    start.resize(file.read(start.data(), std::ssize(start)).gcount());
    return start;
}

std::uint32_t version_of(const std::string& pak) {
    const std::string start = start_of(pak);
    return detail::ByteReader(bytes_of(start).subspan(detail::Pak::magic.size())).get<std::uint32_t>();
}

Expected<Document> pak_facts(const std::string& path) {
    const Expected<detail::Pak> pak = detail::open_pak(path).and_then([](const detail::Pak& opened) {
        std::vector<std::uint64_t> all;
        for (const detail::PakGroup& group : opened.groups()) all.push_back(group.hash);
        return opened.with_groups(all);
    });
    if (const Expected<Catalog> checked = pak.and_then(Catalog::open); !checked) return fail(checked.error());

    Document facts{Document::Kind::record};
    facts.set("kind", Document::of_text("pak"));
    facts.set("version", count_fact(version_of(path)));
    facts.set("bytes", count_fact(cook::Stamp::of(path).size));
    facts.set("identity", Document::of_text(format_text("{:016x}", pak->identity())));
    constexpr std::pair<const char*, detail::PakKind> kinds[] = {
        {"pages", detail::page_kind}, {"sprites", detail::sprite_kind}, {"sheets", detail::sheet_kind},
        {"fonts", detail::font_kind}, {"sounds", detail::sound_kind},   {"shaders", detail::shader_kind},
        {"data", detail::data_kind},  {"files", detail::file_kind},     {"maps", detail::map_kind}};
    for (const auto& [name, kind] : kinds) facts.set(name, count_fact(pak->entries(kind).size()));
    Document groups{Document::Kind::record};
    for (const detail::PakGroup& group : pak->groups()) groups.set(group.name, count_fact(group.size));
    facts.set("groups", std::move(groups));
    return facts;
}

Expected<Document> asset_facts(const std::string& path, const PreviewChoice& choice) {
    const Expected<cook::Products> products = import_asset(path);
    if (!products) return fail(products.error());
    if (const Expected<> chosen = check_choice(*products, choice); !chosen) return fail(chosen.error());
    Document facts{Document::Kind::record};
    facts.set("kind", Document::of_text(kind_of(*products)));
    facts.set("bytes", count_fact(products->dependencies[0].stamp.size));
    const Document* own = &products->facts;
    if (!choice.level.empty() || !choice.world.empty()) {
        const Expected<const Document*> level = chosen_level(*products, choice);
        if (!level) return fail("{}: {}", path, level.error().message);
        own = *level;
    }
    for (std::size_t i = 0; i < own->keys.size(); ++i) {
        if (facts.find(own->keys[i]) == nullptr && own->keys[i] != "parts") facts.set(own->keys[i], own->items[i]);
    }
    return facts;
}

Expected<Document> facts_of(const std::string& path, const PreviewChoice& choice) {
    const std::string start = start_of(path);
    if (start.starts_with(detail::Pak::magic) || lower_case(path).ends_with(".pak")) return pak_facts(path);
    if (start.starts_with(detail::save_magic)) return save_facts(path);
    if (start.starts_with(detail::recording_magic)) return recording_facts(path);
    return asset_facts(path, choice);
}

// On one line, for a person.
std::string in_words(const Document& value) {
    if (value.kind == Document::Kind::real) return format_text("{:.6g}", std::bit_cast<double>(value.bits));
    std::string words = value.text;
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        const std::string item = in_words(value.items[i]);
        words.append(i > 0 ? ", " : "").append(value.keys.empty() ? "" : value.keys[i] + " ");
        words.append(value.items[i].items.empty() ? item : "(" + item + ")");
    }
    if (value.kind < Document::Kind::real) {
        words = detail::print_json(value);
        words.pop_back();
    }
    std::ranges::replace_if(words, [](unsigned char letter) { return letter < ' '; }, '?');
    return words;
}

}  // namespace

int InfoCommand::run() const {
    return status_of(facts_of(file, choice).transform([&](const Document& facts) {
        if (json) return fmt::print("{}", detail::print_json(facts));
        for (std::size_t i = 0; i < facts.keys.size(); ++i) {
            if (const std::string words = in_words(facts.items[i]); !words.empty())
                fmt::println("{}: {}", facts.keys[i], words);
        }
    }));
}

}  // namespace rondo::tool
