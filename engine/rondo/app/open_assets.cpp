#include <rondo/app/open_assets.hpp>
#include <rondo/platform/files.hpp>

namespace rondo {

Expected<Catalog> open_assets(const std::string& path) {
    if (!platform::file_exists(path)) return fail("{}: is missing; build the game again, or reinstall it", path);
    auto file = platform::read_file(path, detail::Pak::max_size);
    if (!file) return fail(file.error());
    return detail::Pak::open(*std::move(file), path).and_then(Catalog::open);
}

}  // namespace rondo
