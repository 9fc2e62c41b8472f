#pragma once

#include <map>

#include <rondo/hunt/reach/condition.hpp>
#include <rondo/sim.hpp>

// A state with a field of each kind, for conditions and field tables to read.
namespace castle {

using namespace rondo;

enum class Mood { calm, angry };

struct Guard {
    Body body;
    Mood mood = Mood::calm;
    int health = 3;
};

struct Asleep {};
struct Awake {
    int alarms = 0;
};

struct Castle {
    bool won = false;
    int gold = 12;
    std::uint64_t seal = UINT64_MAX;
    float light = 0.1f;
    std::string motto = "Hold fast";
    AssetId map = "maps/keep";
    Duration played = 90_s;
    Timer drawbridge;
    Rng dice;
    int row = 2;
    int column = 5;
    std::optional<int> prisoner;
    std::array<int, 3> levers{0, 1, 0};
    std::vector<Guard> guards{{}, {.mood = Mood::angry, .health = 1}};
    Pool<Guard> ghosts;
    std::map<std::string, int> stores{{"bread", 4}};
    std::variant<Asleep, Awake> king = Awake{2};
};

struct Dungeon {
    int depth = 0;
};

inline std::array<const detail::Type*, 2> types() { return {&detail::type_of<Castle>(), &detail::type_of<Dungeon>()}; }

}  // namespace castle
