#include <rondo/world/stored_game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail {

Expected<Blob> World::store() const { return store_game(state_, time(), hash(), pak_of(assets_)); }

Expected<Losses> World::restore(ByteView stored) {
    if (const std::string why = why_unmanaged(); !why.empty()) return fail("{}", why);
    auto game = restore_game(stored, constants_->scenes, assets_);
    if (!game) return fail(game.error());
    // Thousands of years, so that no sum of times can overflow.
    constexpr Duration longest{std::int64_t{1} << 61};
    if (game->state.record.tick / tick_rate() > longest.flicks / Duration::per_second || game->time < Duration{} ||
        game->time > longest) {
        return fail("its clock is out of range");
    }

    // A scene may have been made local since.
    if (drop_misplaced_scenes(*game, false) && game->state.stack.empty())
        return fail("its first scene is local in this game");

    auto assets = with_state(assets_, game->state.seat.assets);
    if (!assets) return fail(assets.error());

    assets_ = *std::move(assets);
    state_ = std::move(game->state);
    state_.record.clock_shift = game->time - time_at(ticks());  // as it was, unless the tick rate has changed
    output_ = {};
    output_.sounds.begin(ticks() + 1, time());
    return std::move(game->losses);
}

Expected<Losses> World::restore_vetted(ByteView stored, const World& running, bool run_only) {
    auto losses = restore(stored);
    if (!losses) return losses;
    const auto shared = state_.shared.vet(running.state_.shared, run_only);
    if (!shared) return shared;
    losses->insert(losses->end(), shared->begin(), shared->end());
    return losses;
}

Expected<Losses> World::adopt(ByteView stored) {
    if (const std::string why = why_unmanaged(); !why.empty()) return fail("{}", why);
    World loaded = blank();
    auto losses = loaded.restore_vetted(stored, *this, false);
    if (losses) *this = std::move(loaded);
    return losses;
}

Expected<Losses> World::resume(ByteView stored) {
    World loaded = blank();
    auto losses = loaded.restore_vetted(stored, *this, true);
    if (!losses) return losses;
    loaded.end_transient_scenes();  // the save may be from before they were marked so

    const Duration loaded_time = loaded.time();
    GameState& state = loaded.state_;
    for (StackEntry& entry : state.stack) entry.record.sounds.tick += ticks() - state.record.tick;
    state.record.clock_shift = loaded_time - time_at(ticks());
    state.record.tick_shift += state.record.tick - ticks();
    state.record.tick = state.record.loaded_at = ticks();
    state.record.quit = state_.record.quit;
    state.shared.keep_stored_from(state_.shared, loaded_time - time());
    state_ = std::move(state);
    assets_ = std::move(loaded.assets_);
    return losses;
}

}  // namespace rondo::detail
