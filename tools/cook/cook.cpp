#include "cook/cook.hpp"

#include <algorithm>
#include <array>

#include "cook/data.hpp"
#include "fonts/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "sounds/importer.hpp"

namespace rondo::cook {

std::expected<Bytes, std::vector<Error>> make_pak(std::span<const Source> sources) {
    const std::array importers{pictures, fonts, shaders, sounds, data};
    std::array<std::vector<Source>, importers.size()> shares;
    Output output;

    for (const Source& source : sources) {
        const auto owner =
            std::ranges::find_if(importers, [&](const Importer& i) { return i.takes(source.extension); });
        if (owner == importers.end()) {
            cook_plain_file(source, output);
            continue;
        }
        std::vector<Source>& share = shares[owner - importers.begin()];
        if (!share.empty() && share.back().name == source.name) {
            output.errors.push_back({format_text("{}: has the same name, '{}', as {}; rename or remove one",
                                                 source.path, source.name, share.back().path)});
        } else {
            share.push_back(source);
        }
    }
    for (std::size_t i = 0; i < importers.size(); ++i) importers[i].cook(shares[i], output);
    if (!output.errors.empty()) return std::unexpected(std::move(output.errors));

    return output.pak.finish().transform_error([](const Error& error) { return std::vector{error}; });
}

}  // namespace rondo::cook
