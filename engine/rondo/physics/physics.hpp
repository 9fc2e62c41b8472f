#pragma once

// The whole physics layer.
#include <rondo/physics/body.hpp>
#include <rondo/physics/contacts.hpp>
#include <rondo/physics/tile_grid.hpp>
