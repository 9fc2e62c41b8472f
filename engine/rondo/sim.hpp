#pragma once

// All that game code and its tests need. It takes the library rondo::sim, and no window, GPU or sound card.

#include <rondo/app/open_assets.hpp>
#include <rondo/base/blended.hpp>
#include <rondo/base/preferred_math.hpp>
#include <rondo/frame/touch_control.hpp>
#include <rondo/kit/kit.hpp>
#include <rondo/physics/physics.hpp>
#include <rondo/replay/playback.hpp>
#include <rondo/replay/sim.hpp>
#include <rondo/state/hash.hpp>
#include <rondo/state/kept.hpp>
#include <rondo/state/saved_fields.hpp>
#include <rondo/state/unmanaged.hpp>
