#pragma once

// Optional parts for a game to keep in its scenes. Each is a plain value, built on `Tick` and `Canvas` alone.

#include <rondo/assets/localized.hpp>
#include <rondo/kit/animation/animator.hpp>
#include <rondo/kit/built_tables.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/kit/map/map_draw.hpp>
#include <rondo/kit/particles/particles.hpp>
#include <rondo/kit/story/sequence.hpp>
#include <rondo/kit/ui/lobby.hpp>
#include <rondo/kit/ui/menu.hpp>
#include <rondo/kit/ui/menu_question.hpp>
#include <rondo/kit/ui/ui_screen.hpp>
