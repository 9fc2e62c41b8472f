#include <algorithm>
#include <array>
#include <ranges>

#include <rondo/app/desktop/asset_reloader.hpp>
#include <rondo/app/open_assets.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/native_file.hpp>

namespace rondo::detail {
namespace {

// The identity and the size of the pak that is there now, from its header alone; zeros if there is none.
std::pair<std::uint64_t, std::uint64_t> glance_at(const std::string& pak) {
    std::array<std::byte, Pak::header_size> header{};
    const Expected<platform::NativeFile> file = platform::open_native(pak);
    if (!file || std::fread(header.data(), header.size(), 1, file->get()) != 1) return {};
    return {Pak::identity_of(header), platform::size_of_native(file->get()).value_or(0)};
}

}  // namespace

void AssetReloader::watch_sources(std::string pak) {
    const std::string live = pak.substr(0, pak.rfind('.')) + ".live";
    if (!platform::file_exists(live)) return;
    path_ = std::move(pak);
    // Its lines are the cooker, and each folder of sources. On another machine there is neither, and nothing to say.
    const std::string text = platform::read_file(live, 1 << 16).and_then(decode_text).value_or("");
    const std::string cooker = text.substr(0, text.find('\n'));
    const std::string rest = text.substr(std::min(cooker.size() + 1, text.size()));
    if (!platform::file_exists(cooker)) return;

    std::vector<std::string> command{
        cooker, "cook", "-o", path_, "--watch", "--until-eof", "--notify", "--allow-missing", "--quiet"};
    for (const auto folder : std::views::split(rest, '\n')) {
        if (!folder.empty()) command.emplace_back(folder.begin(), folder.end());
    }
    auto child = platform::ChildProcess::start(command, {.tethered = true, .output = platform::ChildOutput::pipe});
    if (!child) return log_line("warning: {}; saved assets will not be reloaded", child.error().message);
    cooker_ = *std::move(child);
}

bool AssetReloader::time_to_look() {
    const auto now = std::chrono::steady_clock::now();
    if (!(cooker_ && cooker_->has_printed()) && now - looked_ < std::chrono::milliseconds(250)) return false;
    looked_ = now;
    return true;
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

    if (path_.empty() || reloading_.busy() || !time_to_look()) return 0;
    const auto [on_disk, size] = glance_at(path_);
    // One that is still being copied there is tried again once it has grown.
    if (on_disk != 0 && std::exchange(tried_, on_disk + size) != on_disk + size &&
        on_disk != pak_of(assets).identity()) {
        reloading_.start([path = path_, assets] {
            return open_pak(path).and_then([&](const Pak& pak) { return offer_successor(assets, pak); });
        });
    }
    return 0;
}

}  // namespace rondo::detail
