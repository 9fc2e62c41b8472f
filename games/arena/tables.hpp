#pragma once

#include <map>
#include <vector>

#include <rondo/sim.hpp>

// The shapes of Arena's data files. The game reads them through `t.data<T>`, and keeps no copy in its state.
namespace arena {

using namespace rondo;

enum class Breed : std::uint8_t { drone, dart, brute, mite };

struct BreedStats {
    AssetId sprite;
    Color color;
    float radius = 8;
    float speed = 60;  ///< Units a second.
    int hp = 1;
    int points = 10;
    float lunge = 0;  ///< If positive, it leaps at the ship now and then, at this speed.
    int mites = 0;    ///< How many it bursts into.
};

/// assets/breeds.json
using Breeds = std::map<Breed, BreedStats>;

/// assets/waves.json: how many of each breed come in each wave. The last one repeats, and grows.
using Waves = std::vector<std::map<Breed, int>>;

/// assets/level.json
struct Level {
    struct Pillar {
        Vec2 at;
        float radius = 16;
    };

    Rect floor;
    Vec2 start;
    std::vector<Pillar> pillars;
    std::vector<Vec2> gates;  ///< Where enemies come in.
};

/// What is wrong with tables that have the right shape and still make no game, if anything.
[[nodiscard]] Expected<> check_tables(const Breeds& breeds, const Waves& waves, const Level& level);

/// Kept between runs.
struct Records {
    static constexpr auto shared_for = SharedFor::profile;

    int best_score = 0;

    /// Notes a score, and says whether it is the best so far.
    bool enter(int score) {
        if (score <= best_score) return false;
        best_score = score;
        return true;
    }
};

/// How a game ended. It is also the request by which `main` hears of it.
struct Outcome {
    int score = 0;
    int wave = 0;
};

}  // namespace arena
