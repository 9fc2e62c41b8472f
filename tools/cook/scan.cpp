#include "cook/scan.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>

namespace rondo::cook {
namespace {

namespace fs = std::filesystem;

// `above` holds the real paths of the folders that lead here, to catch a link back to one of them.
void scan_into(Listing& listing, const fs::path& folder, const fs::path& prefix, std::vector<fs::path> above) {
    const auto complain = [&](const fs::path& path, std::string_view cause) {
        listing.errors.push_back({format_text("{}: {}", utf8_path(path), cause)});
    };
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (std::ranges::contains(above, real)) return complain(folder, "links to a folder that it is in; remove the link");
    above.push_back(real);
    listing.folders.push_back(utf8_path(folder));

    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (is_clutter(utf8_path(path.filename()))) continue;
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) {
            scan_into(listing, path, prefix / path.filename(), above);
        } else if (fs::is_regular_file(path, ignored)) {
            listing.sources.push_back(
                {utf8_path(path), utf8_path(prefix / path.stem()), lower_case(utf8_path(path.extension()))});
        } else {
            complain(path, "is a broken link, or is not a plain file; remove it");
        }
    }
    if (error)
        complain(folder, format_text("cannot be listed ({}); give the folder that holds the assets", error.message()));
}

}  // namespace

Listing scan(const std::string& folder) {
    Listing listing;
    scan_into(listing, std::u8string(folder.begin(), folder.end()), {}, {});
    std::ranges::sort(listing.sources, {}, [](const Source& s) { return std::tie(s.name, s.extension, s.path); });
    return listing;
}

}  // namespace rondo::cook
