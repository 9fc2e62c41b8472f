#pragma once

#include "arena/game.hpp"

namespace test {

/// Watches a game of Arena for what goes wrong only in the long run.
class SoakWatch {
public:
    /// Call it after each tick. The error is a NaN, something outside the arena, a stuck wave or a swollen state.
    [[nodiscard]] rondo::Expected<> check(const arena::Game& game);

    rondo::Duration longest_wave{};
    std::size_t largest_state = 0;  ///< Bytes.

private:
    int wave_ = 0;
    std::uint64_t wave_ticks_ = 0;
};

}  // namespace test
