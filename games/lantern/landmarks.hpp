#pragma once

#include <string_view>

#include "lantern/hero.hpp"

// Lamps, fireflies, owls and doors are never spawned. They stay where the map has them, and the `Journey` knows the
// rest.
namespace lantern {

/// The object of a type that the hero is touching, or null.
[[nodiscard]] const MapObject* touched(const TileMap& map, std::string_view type, const Hero& hero);

/// The door or the person that pushing up would use, or null.
[[nodiscard]] const MapObject* within_reach(const TileMap& map, const Hero& hero);

/// Lights any lamp that the hero touches, and catches any firefly. Either saves the game.
void visit_landmarks(Tick& t, AssetId place, const Hero& hero, ParticleCloud& sparks);

/// Draws them all, and whatever else in the map gives light.
void draw_landmarks(Canvas& c, AssetId place);

/// Shows an arrow over an object that is within reach, and names the control that uses it.
void draw_beckon(Canvas& c, const MapObject& object);

}  // namespace lantern
