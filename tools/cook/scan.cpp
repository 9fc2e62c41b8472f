#include "cook/scan.hpp"

#include <algorithm>

#include <rondo/base/checksum.hpp>

#include "cook/parallel.hpp"

namespace rondo::cook {
namespace {

namespace fs = std::filesystem;

// `above` holds the real paths of the folders that lead here, to catch a link back to one of them.
void scan_into(Listing& listing, const fs::path& folder, const std::string& prefix, std::vector<fs::path> above) {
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
        const std::string name = utf8_path(*--entry->path().end());
        if (is_clutter(name)) continue;
        // The entry knows its own type, unless it is a link.
        std::error_code ignored;
        if (entry->is_regular_file(ignored)) {
            listing.files.push_back({prefix + name});
        } else if (entry->is_directory(ignored)) {
            scan_into(listing, entry->path(), prefix + name + '/', above);
        } else {
            complain(entry->path(), "is a broken link, or is not a plain file; remove it");
        }
    }
    if (error)
        complain(folder, format_text("cannot be listed ({}); give the folder that holds the assets", error.message()));
}

}  // namespace

void Listing::add(Listing other, std::size_t root) {
    for (File& file : other.files) file.root = root;
    const auto first = files.insert(files.end(), other.files.begin(), other.files.end());
    std::ranges::inplace_merge(files, first, {}, &File::name);
    folders.insert(folders.end(), other.folders.begin(), other.folders.end());
    errors.insert(errors.end(), other.errors.begin(), other.errors.end());
}

std::uint64_t Listing::checksum() const {
    std::uint64_t sum = errors.size();
    for (const File& file : files) {
        sum = detail::checksum(std::as_bytes(std::span(&file.stamp, 1)), detail::checksum(bytes_of(file.name), sum));
    }
    return sum;
}

Listing scan(const std::string& folder, int jobs) {
    Listing listing;
    scan_into(listing, native_path(folder), {}, {});
    std::ranges::sort(listing.files, {}, &Listing::File::name);

    // This is most of a cook in which nothing has changed.
    constexpr std::size_t batch = 512;
    in_parallel((listing.files.size() + batch - 1) / batch, jobs, [&](std::size_t turn) {
        std::string path = folder + '/';
        for (std::size_t i = turn * batch; i < std::min((turn + 1) * batch, listing.files.size()); ++i) {
            path.resize(folder.size() + 1);
            listing.files[i].stamp = Stamp::of(path += listing.files[i].name);
        }
    });
    return listing;
}

}  // namespace rondo::cook
