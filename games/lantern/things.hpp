#pragma once

#include <optional>
#include <vector>

#include "lantern/hero.hpp"

// None of these knows of rewinding. They are plain fields of the level, and so they go back with it.
namespace lantern {

/// Paces to and fro. It hurts, unless it is landed on.
struct Beetle {
    Body body{.size = {12, 8}};
    Rect beat;  ///< Its object in the map.
    bool flipped = false;
    Animator look{"beetle"};

    void update(Tick& t, Hero& hero);
    void draw(Canvas& c) const;
};

/// A cracked stone, which falls soon after it is stood on.
struct Slab {
    Body body;
    std::optional<Timer> holding{};  ///< Set once it has been stood on.

    void update(Tick& t, const Hero& hero);
    void draw(Canvas& c) const;
};

/// Throws whoever lands on it high into the air.
struct Mushroom {
    Rect area;
    Animator look{"mushroom", "rest"};

    void update(Tick& t, Hero& hero);
    void draw(Canvas& c) const;
};

/// All of those in a level.
struct Things {
    std::vector<Beetle> beetles;
    std::vector<Slab> slabs;
    std::vector<Mushroom> mushrooms;

    /// Spawns them from a map's objects.
    [[nodiscard]] static Things of(const TileMap& map);

    /// Call it after the hero has moved.
    void update(Tick& t, Hero& hero);
    void draw(Canvas& c) const;
};

}  // namespace lantern
