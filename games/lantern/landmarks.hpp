#pragma once

#include <string_view>

#include "lantern/hero.hpp"

// Lamps, fireflies, owls and doors are never spawned. They stay where the map has them, and the `Journey` knows the
// rest.
namespace lantern {

/// The object of a type that the hero is touching, or null.
[[nodiscard]] const MapObject* touched(const TileMap& map, std::string_view type, const Hero& hero);

/// Lights any lamp that the hero touches, which saves the game, and catches any firefly.
void visit_landmarks(Tick& t, AssetId place, const Hero& hero, ParticleCloud& sparks);

/// Draws them all, and whatever else in the map gives light.
void draw_landmarks(Canvas& c, AssetId place);

/// Shows an arrow over an object, to say that pushing up does something there.
void draw_beckon(Canvas& c, const MapObject& object);

}  // namespace lantern
