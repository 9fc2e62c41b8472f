#include "rondo/asset_file.hpp"

#include <algorithm>
#include <array>

#include <rondo/assets/catalog.hpp>
#include <rondo/pak/art_format.hpp>

#include "cook/importers.hpp"

namespace rondo::tool {

Expected<cook::Products> import_asset(const std::string& path) {
    cook::Products products = cook::import_alone(path);
    for (const std::string& note : products.notes) log_line("note: {}", note);
    if (products.errors.empty()) return products;
    for (const Error& error : std::span(products.errors).first(products.errors.size() - 1)) {
        log_line("error: {}", error.message);
    }
    return fail(products.errors.back());
}

std::string_view kind_of(const cook::Products& products) {
    if (const detail::Document* kind = products.facts.find("kind")) return kind->text;
    constexpr std::array<std::pair<detail::PakKind, std::string_view>, 2> plain{
        {{detail::shader_kind, "shader"}, {detail::data_kind, "data"}}};
    for (const auto& [kind, name] : plain) {
        if (std::ranges::contains(products.entries, kind, &cook::Products::Entry::kind)) return name;
    }
    return "file";
}

Expected<> check_choice(const cook::Products& products, const PreviewChoice& choice) {
    const std::string& path = products.source.path;
    const std::string_view kind = kind_of(products);
    if (kind != "map" && !(choice.level.empty() && choice.world.empty())) {
        return fail("{}: is not a map, so it has no levels or worlds; leave out --level and --world", path);
    }
    const auto frames = kind == "sheet" ? static_cast<int>(products.facts.find("frames")->bits) : 1;
    if (choice.frame && (*choice.frame < 0 || *choice.frame >= frames)) {
        return fail("{}: has no frame {}; give --frame a number from 0 to {}", path, *choice.frame, frames - 1);
    }
    return {};
}

Expected<const detail::Document*> chosen_level(const cook::Products& products, const PreviewChoice& choice) {
    const detail::Document* levels = products.facts.find("parts");
    if (levels == nullptr && choice.level.empty() && choice.world.empty()) return nullptr;
    if (levels == nullptr) return fail("is one map, with no levels or worlds; leave out --level and --world");
    std::string names;
    for (const detail::Document& each : levels->items) {
        const std::string& world = each.find("world")->text;
        const std::string& level = each.find("level")->text;
        if ((choice.world.empty() || choice.world == world) && (choice.level.empty() || choice.level == level))
            return &each;
        if (names.size() < 400) names += format_text(" {}{}{}", world, world.empty() ? "" : "/", level);
    }
    return fail("has no such level; choose with --level and --world among:{}", names);
}

int status_of(const Expected<>& outcome) {
    if (!outcome) log_line("error: {}", outcome.error().message);
    return outcome ? 0 : 1;
}

}  // namespace rondo::tool
