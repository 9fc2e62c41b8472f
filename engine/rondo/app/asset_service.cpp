#include <algorithm>

#include <rondo/app/asset_service.hpp>
#include <rondo/app/open_assets.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/periodic_thread.hpp>
#include <rondo/platform/target.hpp>
#include <rondo/scene/asset_groups.hpp>

namespace rondo::detail {
namespace {

constexpr Duration pak_watch_period = 30_ms;

}  // namespace

Expected<Catalog> AssetService::start(const std::string& pak, Options options) {
    path_ = pak;
    options_ = std::move(options);
    if (pak.empty()) return Catalog();
    Expected<Catalog> assets = open_assets(pak);
    if constexpr (!platform::in_browser) {
        if (assets && !options_.wait) watch_sources();
    }
    return assets;
}

void AssetService::watch_sources() {
    const std::string live = path_.substr(0, path_.rfind('.')) + ".live";
    if (!platform::file_exists(live)) return;
    // Two lines: the cooker, and the folder of sources. On another machine there is neither, and nothing to say.
    const std::string text = platform::read_file(live, 1 << 16).and_then(decode_text).value_or("");
    const std::string cooker = text.substr(0, text.find('\n'));
    const std::string rest = text.substr(std::min(cooker.size() + 1, text.size()));
    if (!platform::file_exists(cooker)) return;

    auto child = platform::ChildProcess::start({cooker, "cook", rest.substr(0, rest.find('\n')), "-o", path_, "--watch",
                                                "--until-eof", "--allow-missing", "--quiet"},
                                               {.tethered = true, .output_as_log = true});
    if (!child) return log_line("warning: {}; saved assets will not be reloaded", child.error().message);
    cooker_ = *std::move(child);
    watcher_ = std::make_shared<platform::PeriodicThread>(pak_watch_period, [this] {
        if (const auto file = platform::map_file(path_, Pak::max_size)) on_disk_ = Pak::identity_of(file->bytes);
    });
}

InputFrame AssetService::complete(InputFrame input) const {
    if (input.assets.language.empty()) input.assets.language = options_.languages;
    return input;
}

InputFrame AssetService::complete(InputFrame input, const Simulation& game) {
    ++turn_;
    input.assets.reloaded = platform::in_browser ? 0 : take_reload(game.assets());
    // A newer pak is readied with the groups that are loaded now. One more, and the tick would have to read it.
    if (input.assets.reloaded == 0 && !reloading_.busy()) {
        input.assets.loaded = take_groups(game.assets(), awaited_groups(game.state()));
    }
    return complete(std::move(input));
}

std::uint64_t AssetService::take_reload(const Catalog& assets) {
    if (reloading_.done()) {
        Expected<std::shared_ptr<const Catalog>> newer = reloading_.take().value;
        if (!newer) {
            log_line("error: {}; the old assets stay", newer.error().message);
        } else if ((*newer)->pak().identity() != assets.pak().identity()) {
            offered_ = *std::move(newer);
            return offered_->pak().identity();
        }
    }
    // The game has taken it by now, and it would keep groups in memory that the game lets go.
    if (offered_ && offered_->state().groups != assets.state().groups) offered_.reset();

    const std::uint64_t on_disk = on_disk_;
    if (on_disk != 0 && !reloading_.busy() && std::exchange(tried_, on_disk) != on_disk &&
        on_disk != assets.pak().identity()) {
        reloading_.start([path = path_, assets] {
            return open_pak(path).and_then([&](const Pak& pak) { return assets.offer(pak); });
        });
    }
    return 0;
}

std::vector<std::uint64_t> AssetService::take_groups(const Catalog& assets, std::span<const std::uint64_t> awaited) {
    const Pak& pak = assets.pak();
    if (loading_.done()) kept_.push_back(loading_.take().value);
    std::erase_if(kept_, [&](const KeptGroup& kept) { return kept.holder.identity() != pak.identity(); });
    evict(assets, awaited);

    std::vector<std::uint64_t> ready;
    for (const std::uint64_t group : awaited) {
        if (pak.group(group) != nullptr && !keeps(HashedName(group)) && !loading_.busy()) {
            // If the pak is damaged the group is announced all the same: the tick then meets the error, and reports it.
            const auto load = [base = pak.only({}), group] {
                return KeptGroup{group, base.with_groups({&group, 1}).value_or(base)};
            };
            if (options_.wait) {
                kept_.push_back(load());
            } else {
                loading_.start(load);
            }
        }
        if (pak.group(group) == nullptr || keeps(HashedName(group))) ready.push_back(group);
    }
    return ready;
}

// Before a load, so that the memory is free by the time that it is needed.
void AssetService::evict(const Catalog& assets, std::span<const std::uint64_t> awaited) {
    const auto size_of = [&](std::uint64_t hash) {
        const PakGroup* group = assets.pak().group(hash);
        return group != nullptr ? group->size : 0;
    };
    std::uint64_t held = 0;
    for (const std::span groups : {awaited, std::span(assets.state().groups)}) {
        for (const std::uint64_t group : groups) {
            held += size_of(group);
            if (const auto kept = std::ranges::find(kept_, group, &KeptGroup::hash); kept != kept_.end())
                kept->used = turn_;
        }
    }
    if (held > options_.budget && !std::exchange(warned_of_budget_, true)) {
        log_line("warning: the scenes hold {} KiB of groups, and the budget is {}; release some, or raise group_budget",
                 held >> 10, options_.budget >> 10);
    }

    std::uint64_t total = held;
    for (const KeptGroup& kept : kept_) total += kept.used == turn_ ? 0 : size_of(kept.hash);
    while (total > options_.budget && total > held) {
        const auto oldest = std::ranges::min_element(kept_, {}, &KeptGroup::used);
        total -= size_of(oldest->hash);
        kept_.erase(oldest);
    }
}

bool AssetService::keeps(HashedName group) const { return std::ranges::contains(kept_, group.hash, &KeptGroup::hash); }

}  // namespace rondo::detail
