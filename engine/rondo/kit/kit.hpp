#pragma once

// Optional parts for a game to keep in its scenes. Each is a plain value, built on `Tick` and `Canvas` alone.

#include <rondo/kit/animator.hpp>
#include <rondo/kit/built_tables.hpp>
#include <rondo/kit/camera_rig.hpp>
#include <rondo/kit/localized.hpp>
#include <rondo/kit/map_draw.hpp>
#include <rondo/kit/menu.hpp>
#include <rondo/kit/menu_question.hpp>
#include <rondo/kit/particles.hpp>
#include <rondo/kit/sequence.hpp>
