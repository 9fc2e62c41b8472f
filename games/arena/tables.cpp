#include "arena/tables.hpp"

#include <algorithm>

namespace arena {
namespace {

constexpr int most_of_anything = 200;

bool is_count(int count) { return count >= 0 && count <= most_of_anything; }

Expected<> check_breeds(const Breeds& breeds) {
    const auto usable = [&](const Attack& attack) {
        return is_count(attack.shots) && is_count(attack.brood) && attack.shot_speed > 0 &&
               (attack.brood == 0 || breeds.contains(attack.young));
    };
    for (const auto& [breed, stats] : breeds) {
        if (!(stats.radius >= 1 && stats.radius <= most_of_anything && stats.hp > 0 && is_count(stats.gems))) {
            return fail("assets/breeds.json: a breed cannot be played; give it hp, and a radius and gems up to {}",
                        most_of_anything);
        }
        if (!std::ranges::all_of(stats.attacks, usable) || !usable(stats.last_gasp.value_or(Attack{}))) {
            return fail("assets/breeds.json: an attack cannot be made; give known young, a speed, and counts up to {}",
                        most_of_anything);
        }
    }
    return {};
}

Expected<> check_campaign(const Campaign& campaign, const Breeds& breeds) {
    if (campaign.levels.empty() || campaign.waves.empty()) return fail("assets/waves.json: give a level and a wave");
    const auto usable = [&](Squad squad) { return breeds.contains(squad.breed) && is_count(squad.count); };
    for (int number = 1; const Wave& wave : campaign.waves) {
        if (!std::ranges::all_of(wave.squads, usable)) {
            return fail("assets/waves.json: wave {} cannot be played; give known breeds, and counts from 0 to {}",
                        number, most_of_anything);
        }
        number += 1;
    }
    return {};
}

}  // namespace

void Loadout::add(const Loadout& more) {
    lives += more.lives;
    bombs += more.bombs;
    barrels += more.barrels;
    pierce += more.pierce;
    damage += more.damage;
    fire_rate += more.fire_rate;
    speed += more.speed;
    dash_rate += more.dash_rate;
    magnet += more.magnet;
}

Expected<> check_tables(const Breeds& breeds, const Weapons& weapons, const Upgrades& upgrades,
                        const Campaign& campaign) {
    const auto shoots = [](const Weapon& weapon) { return weapon.speed > 0 && is_count(weapon.barrels); };
    if (weapons.empty() || !std::ranges::all_of(weapons, shoots)) {
        return fail("assets/weapons.json: give a weapon, and each a speed and up to {} barrels", most_of_anything);
    }
    if (!std::ranges::contains(upgrades, 0, &Upgrade::most)) {
        return fail("assets/upgrades.json: the upgrades can run out; leave \"most\" out of one");
    }
    return check_breeds(breeds).and_then([&] { return check_campaign(campaign, breeds); });
}

}  // namespace arena
