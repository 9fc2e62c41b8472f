#pragma once

// The whole physics layer.
#include <rondo/physics/body.hpp>
#include <rondo/physics/colliders.hpp>
#include <rondo/physics/contacts.hpp>
#include <rondo/physics/paths.hpp>
#include <rondo/physics/slide.hpp>
#include <rondo/physics/tile_grid.hpp>
