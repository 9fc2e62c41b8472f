#include "soak.hpp"

#include <algorithm>

#include <rondo/world/stored_game.hpp>

namespace test {

using namespace arena;

Expected<> SoakWatch::check(const Game& game) {
    const Playing* playing = game.find<Playing>();
    if (playing == nullptr) return fail("there is no game on the stack");
    if (std::exchange(wave_, playing->waves.number) != wave_ || playing->over) wave_ticks_ = 0;
    if (playing->mode != Mode::demo) wave_ticks_ += 1;
    longest_wave = std::max(longest_wave, seconds(static_cast<double>(wave_ticks_) / 60));
    if (longest_wave > 180_s) return fail("wave {} is stuck", wave_);
    if (!playing->contacts.invalid().empty()) return fail("a body has a broken number");
    if (game.ticks() % 300 != 0) return {};

    if (const auto path = detail::find_nan(detail::SimulationParts::world(game).state()))
        return fail("{} is NaN", *path);
    const Rect arena = playing->level.floor.grown(20);
    const auto outside = [&](const auto& actor) { return !arena.contains(actor.body.pos); };
    if (std::ranges::any_of(playing->entities.pool<Enemy>(), outside)) return fail("an enemy has left the arena");
    if (std::ranges::any_of(playing->entities.pool<Ship>(), outside)) return fail("a ship has left the arena");
    if (game.ticks() % 1800 == 0)
        largest_state = std::max(largest_state, detail::SimulationParts::world(game).store().value().bytes().size());
    if (largest_state > 200'000) return fail("the state has grown to {} bytes", largest_state);
    return {};
}

}  // namespace test
