#include "cook/scan.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>

namespace rondo::cook {
namespace {

namespace fs = std::filesystem;

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool is_clutter(const fs::path& path) {
    constexpr std::array<std::string_view, 3> names{"thumbs.db", "desktop.ini", "__macosx"};
    constexpr std::array<std::string_view, 5> extensions{".bak", ".tmp", ".swp", ".orig", ".pak"};
    const std::string name = lower_case(utf8(path.filename()));
    return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') ||
           (name.starts_with('#') && name.ends_with('#')) || std::ranges::contains(names, name) ||
           std::ranges::contains(extensions, lower_case(utf8(path.extension())));
}

// `above` holds the real paths of the folders that lead here, to catch a link back to one of them.
void scan_into(Listing& listing, const fs::path& folder, const fs::path& prefix, std::vector<fs::path> above) {
    const auto complain = [&](const fs::path& path, std::string_view cause) {
        listing.errors.push_back({format_text("{}: {}", utf8(path), cause)});
    };
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (std::ranges::contains(above, real)) return complain(folder, "links to a folder that it is in; remove the link");
    above.push_back(real);
    listing.folders.push_back(utf8(folder));

    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (is_clutter(path)) continue;
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) {
            scan_into(listing, path, prefix / path.filename(), above);
        } else if (fs::is_regular_file(path, ignored)) {
            listing.sources.push_back({utf8(path), utf8(prefix / path.stem()), lower_case(utf8(path.extension()))});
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
