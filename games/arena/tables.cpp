#include "arena/tables.hpp"

namespace arena {

Expected<> check_tables(const Breeds& breeds, const Waves& waves, const Level& level) {
    constexpr int most = 1000;
    for (const Breed breed : {Breed::drone, Breed::dart, Breed::brute, Breed::mite}) {
        if (!breeds.contains(breed))
            return fail("assets/breeds.json: a breed is missing; give drone, dart, brute and mite");
    }
    for (const auto& [breed, stats] : breeds) {
        if (!(stats.radius >= 1 && stats.radius <= most) || stats.hp < 1 || stats.mites > most) {
            return fail("assets/breeds.json: a breed cannot be played; give a radius from 1 to {}, and hp above 0",
                        most);
        }
    }
    if (waves.empty()) return fail("assets/waves.json: there are no waves; add one");
    for (const auto& wave : waves) {
        for (const auto& [breed, count] : wave) {
            if (breeds.contains(breed) && count >= 0 && count <= most) continue;
            return fail("assets/waves.json: wave {} cannot be played; give known breeds, and counts from 0 to {}",
                        &wave - waves.data() + 1, most);
        }
    }
    if (level.floor.empty() || level.gates.empty())
        return fail("assets/level.json: give it a floor and at least one gate");
    return {};
}

}  // namespace arena
