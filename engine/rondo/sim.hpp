#pragma once

// All that game code and its tests need. It takes the library rondo::sim, and no window, GPU or sound card.

#include <rondo/app/open_assets.hpp>
#include <rondo/base/containers/chunked_grid.hpp>
#include <rondo/base/math/preferred_math.hpp>
#include <rondo/base/time/blended.hpp>
#include <rondo/frame/input/touch_control.hpp>
#include <rondo/kit/kit.hpp>
#include <rondo/physics/physics.hpp>
#include <rondo/replay/playback.hpp>
#include <rondo/seat/sim.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/reflect/kept.hpp>
#include <rondo/state/reflect/saved_fields.hpp>
#include <rondo/state/reflect/unmanaged.hpp>
