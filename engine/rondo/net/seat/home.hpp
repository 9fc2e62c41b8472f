#pragma once

#include <rondo/world/world.hpp>

namespace rondo::detail {

/// What is a seat's own while its world is a match's: its profiles, its settings, and the game that it has put aside
/// to join. Only this is ever stored, so nobody else's profile can be.
class Home {
public:
    /// With `keeps_game` the whole world comes back, and otherwise only what it has of the profiles and the settings.
    Home(const World& world, bool keeps_game);

    [[nodiscard]] const SharedState& shared() const { return shared_; }
    /// The time of the game's clock that its timers are by.
    [[nodiscard]] Duration time() const { return time_; }
    /// Its settings, for a world whose clock reads `now`.
    [[nodiscard]] SharedState settings_at(Duration now) const;

    /// Takes in what a match has made of these players' profiles, as those of its first, its second and so on.
    void keep_profiles(const World& match, std::span<const int> players);
    /// Takes in the seat's settings.
    void keep_settings(const SharedState& settings, Duration now);
    /// Puts all of it back in a world.
    void return_to(World& world);

private:
    SharedState shared_;
    Duration time_;
    std::optional<World> game_;
    std::uint64_t profiles_hash_ = 0;
    std::uint64_t settings_hash_ = 0;
};

/// Gives one player in `to` the values of a lifetime that another has in `from`, whose clock is `earlier` than its own.
void copy_shared(SharedFor lifetime, const SharedState& from, int whose, SharedState& to, int player, Duration earlier);

}  // namespace rondo::detail
