#pragma once

// The whole physics layer.
#include <rondo/physics/arcade/body.hpp>
#include <rondo/physics/arcade/contacts.hpp>
#include <rondo/physics/arcade/slide.hpp>
#include <rondo/physics/collision/colliders.hpp>
#include <rondo/physics/collision/tile_grid.hpp>
#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/paths.hpp>
#include <rondo/physics/rigid/joints.hpp>
#include <rondo/physics/rigid/rigid_body.hpp>
