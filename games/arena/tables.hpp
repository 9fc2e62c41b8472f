#pragma once

#include <map>
#include <string>
#include <vector>

#include <rondo/sim.hpp>

// The shapes of Arena's data files. The game reads them through `t.data<T>`, and keeps no copy in its state.
// Lengths are pixels of the maps, speeds are pixels a second, and angles are degrees.
namespace arena {

using namespace rondo;

/// As wide as an `int`, so that an `Enemy` has no padding, and is hashed in one piece.
enum class Breed { drone, dart, brute, mite, gunner, warden, mine, hive, hydra, ram, queen };

/// How an enemy gets about.
enum class Gait : std::uint8_t {
    chase,   ///< Straight for the nearest ship.
    circle,  ///< Round it, at a distance.
    drift,   ///< In a line, bouncing off the walls.
};

/// One thing that an enemy does. It may be any mix of a lunge, shots and a brood.
struct Attack {
    Duration wait = 2_s;  ///< Since the attack before.
    float lunge = 0;      ///< The speed of a leap at the ship.
    int shots = 0;
    float fan = 0;  ///< Between one shot and the next.
    float shot_speed = 300;
    int bursts = 1;  ///< How many times over.
    Duration gap = 120_ms;
    float twist = 0;  ///< How far each burst is turned from the last.
    int brood = 0;    ///< How many `young` it lets out.
    Breed young = Breed::mite;
};

struct BreedStats {
    AssetId sprite;
    Color color;
    float radius = 24;
    float hp = 1;
    int points = 10;
    int gems = 1;
    Gait gait = Gait::chase;
    float speed = 150;
    float weave = 0;                  ///< How far it sways from its course.
    float turn = 0;                   ///< If positive it faces the ship, turning this far in a second. If not it spins.
    float shield = 0;                 ///< The width of the arc in front that stops bullets.
    std::vector<Attack> attacks;      ///< In turn, for ever.
    std::optional<Attack> last_gasp;  ///< As it dies.
    std::string boss;                 ///< Its name, if it is one.
};

/// assets/breeds.json
using Breeds = std::map<Breed, BreedStats>;

struct Weapon {
    std::string name;
    AssetId icon;
    AssetId bullet;
    AssetId sound;
    Duration reload = 100_ms;
    float damage = 1;
    float speed = 1400;
    float range = 2000;
    int barrels = 1;
    float fan = 4;     ///< Between one barrel and the next.
    int pierce = 0;    ///< How many enemies it goes through. What has any of its own goes through shields too.
    float homing = 0;  ///< How far it turns in a second.
};

/// assets/weapons.json. A ship starts with the first.
using Weapons = std::vector<Weapon>;

/// What the players have, or what an upgrade adds to that. The fractions are on top of the whole: 0.2 is a fifth more.
struct Loadout {
    int lives = 0;
    int bombs = 0;
    int barrels = 0;
    int pierce = 0;
    float damage = 0;
    float fire_rate = 0;
    float speed = 0;
    float dash_rate = 0;
    float magnet = 0;

    void add(const Loadout& more);
};

struct Upgrade {
    std::string name;
    std::string text;
    AssetId icon;
    int most = 0;  ///< How many times it can be taken, or 0 for no limit.
    Loadout gain;
};

/// assets/upgrades.json
using Upgrades = std::vector<Upgrade>;

/// Enemies that come in together, by one gate.
struct Squad {
    Breed breed = Breed::drone;
    int count = 1;
};

struct Wave {
    Duration gap = 2_s;  ///< The longest wait between squads.
    std::vector<Squad> squads;
};

/// assets/waves.json
struct Campaign {
    static constexpr int waves_per_level = 5;

    std::vector<AssetId> levels;
    float toughening = 0;     ///< What each wave adds to an enemy's hit points, as a fraction.
    float endless_crowd = 0;  ///< What each wave of an endless game adds to a squad, as a fraction.
    std::vector<Wave> waves;
};

/// The row of assets/breeds.json for a breed.
[[nodiscard]] inline const BreedStats& stats_of(const Catalog& assets, Breed breed) {
    return assets.data<Breeds>("breeds").at(breed);
}

/// What is wrong with tables that have the right shape and still make no game, if anything.
[[nodiscard]] Expected<> check_tables(const Breeds& breeds, const Weapons& weapons, const Upgrades& upgrades,
                                      const Campaign& campaign);

}  // namespace arena
