#include <rondo/net/seat/home.hpp>
#include <rondo/shared/stored_clock.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail {

// What has not changed is left alone, so that a value which no tick has touched is never written.
void copy_shared(SharedFor lifetime, const SharedState& from, int whose, SharedState& to, int player,
                 Duration earlier) {
    for (const SharedType* known : known_shared_types()) {
        if (known->lifetime != lifetime) continue;
        Boxed value(known->box);
        known->box.assign(value.get(), from.peek(*known, whose));
        shift_instants(value, earlier);
        if (hash_value(value.type(), value.get()) != hash_value(value.type(), to.peek(*known, player)))
            to.set(*known, player, value);
    }
}

Home::Home(const World& world, bool keeps_game) : shared_(world.state().shared), time_(world.time()) {
    if (keeps_game) game_ = world;
}

SharedState Home::settings_at(Duration now) const {
    SharedState moved = shared_.settings();
    moved.keep_stored_from(shared_, now - time_);
    return moved.settings();
}

void Home::keep_profiles(const World& match, std::span<const int> players) {
    const std::uint64_t hash = match.state().shared.hash(SharedFor::profile);
    if (std::exchange(profiles_hash_, hash) == hash) return;
    for (int place = 0; const int player : players)
        copy_shared(SharedFor::profile, match.state().shared, player, shared_, place++, time_ - match.time());
}

void Home::keep_settings(const SharedState& settings, Duration now) {
    const std::uint64_t hash = settings.hash(SharedFor::settings);
    if (std::exchange(settings_hash_, hash) != hash)
        copy_shared(SharedFor::settings, settings, 0, shared_, 0, time_ - now);
}

void Home::return_to(World& world) {
    if (game_) world = *std::exchange(game_, {});
    world.state().shared.keep_stored_from(shared_, world.time() - time_);
    world.state().seat.roster = {};
}

}  // namespace rondo::detail
