#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include <rondo/platform/job.hpp>
#include <rondo/platform/sdl/child_process.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo::detail {

/// Reads groups and newer paks in the background, and tells a tick of each only once it is in memory.
class AssetService {
public:
    struct Options {
        std::uint64_t budget = 0;  ///< Bytes of groups, beyond which those that no scene holds are evicted.
        bool wait = false;         ///< Whether to read on the spot and never reload, so that a run repeats exactly.
        std::string languages{};   ///< The system's, for a player who has chosen none.
    };

    /// Opens the pak, if a path is given. If the build left an `assets.live` beside it, that starts the cooker to watch
    /// the sources, and each new pak is offered to the game.
    [[nodiscard]] Expected<Catalog> start(const std::string& pak, Options options);
    /// Completes the input of a game's first `load`.
    [[nodiscard]] InputFrame complete(InputFrame input) const;
    /// Completes the input of its next tick. Unless told to wait, it reads no file.
    [[nodiscard]] InputFrame complete(InputFrame input, const Simulation& game);

    /// Whether a group is in memory on the service's account.
    [[nodiscard]] bool keeps(HashedName group) const;

private:
    struct KeptGroup {
        std::uint64_t hash = 0;
        Pak holder{};
        std::uint64_t used = 0;  // the last turn on which a scene held it
    };

    void watch_sources();
    [[nodiscard]] std::uint64_t take_reload(const Catalog& assets);
    [[nodiscard]] std::vector<std::uint64_t> take_groups(const Catalog& assets, std::span<const std::uint64_t> awaited);
    void evict(const Catalog& assets, std::span<const std::uint64_t> awaited);

    std::string path_;
    Options options_;
    std::uint64_t turn_ = 0;
    std::vector<KeptGroup> kept_;
    platform::Job<KeptGroup> loading_;
    bool warned_of_budget_ = false;

    std::atomic<std::uint64_t> on_disk_ = 0;  // the identity of the pak that is there now
    std::uint64_t tried_ = 0;
    platform::Job<Expected<std::shared_ptr<const Catalog>>> reloading_;
    std::shared_ptr<const Catalog> offered_;
    std::optional<platform::ChildProcess> cooker_;
    std::shared_ptr<void> watcher_;  // last, so that its thread is joined first
};

}  // namespace rondo::detail
