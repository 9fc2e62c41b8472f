#include <algorithm>

#include <rondo/app/desktop/asset_reloader.hpp>
#include <rondo/app/open_assets.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/platform/files.hpp>

namespace rondo::detail {

void AssetReloader::watch_sources(std::string pak) {
    path_ = std::move(pak);
    const std::string live = path_.substr(0, path_.rfind('.')) + ".live";
    if (!platform::file_exists(live)) return;
    // Two lines: the cooker, and the folder of sources. On another machine there is neither, and nothing to say.
    const std::string text = platform::read_file(live, 1 << 16).and_then(decode_text).value_or("");
    const std::string cooker = text.substr(0, text.find('\n'));
    const std::string rest = text.substr(std::min(cooker.size() + 1, text.size()));
    if (!platform::file_exists(cooker)) return;

    auto child = platform::ChildProcess::start({cooker, "cook", rest.substr(0, rest.find('\n')), "-o", path_, "--watch",
                                                "--until-eof", "--notify", "--allow-missing", "--quiet"},
                                               {.tethered = true, .output = platform::ChildOutput::pipe});
    if (!child) return log_line("warning: {}; saved assets will not be reloaded", child.error().message);
    cooker_ = *std::move(child);
}

std::uint64_t AssetReloader::take_reload(const Catalog& assets) {
    if (reloading_.done()) {
        Expected<std::shared_ptr<const Catalog>> newer = reloading_.take().value;
        if (!newer) {
            log_line("error: {}; the old assets stay", newer.error().message);
        } else if (pak_of(**newer).identity() != pak_of(assets).identity()) {
            offered_ = *std::move(newer);
            return pak_of(*offered_).identity();
        }
    }
    // The game has taken it by now, and it would keep groups in memory that the game lets go.
    if (offered_ && state_of(*offered_).groups != state_of(assets).groups) offered_.reset();

    if (!cooker_ || reloading_.busy() || !cooker_->has_printed()) return 0;
    const auto file = platform::map_file(path_, Pak::max_size);
    const std::uint64_t on_disk = file ? Pak::identity_of(file->bytes) : 0;
    if (on_disk != 0 && std::exchange(tried_, on_disk) != on_disk && on_disk != pak_of(assets).identity()) {
        reloading_.start([path = path_, assets] {
            return open_pak(path).and_then([&](const Pak& pak) { return offer_successor(assets, pak); });
        });
    }
    return 0;
}

}  // namespace rondo::detail
