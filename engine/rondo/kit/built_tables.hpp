#pragma once

#include <rondo/kit/animation/animator.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/kit/particles/particles.hpp>
#include <rondo/kit/ui/menu.hpp>
#include <rondo/kit/ui/menu_question.hpp>
#include <rondo/kit/ui/ui_screen.hpp>
#include <rondo/physics/physics.hpp>
#include <rondo/scene/entities/entities.hpp>
#include <rondo/scene/entities/events.hpp>
#include <rondo/scene/hooks.hpp>
#include <rondo/scene/time/tween.hpp>
#include <rondo/state/reflect/reflect.hpp>

// The library has the tables of the values that most scenes hold, so that no game's file compiles them again.
namespace rondo::detail {

extern template const Type& type_of<Vec2>();
extern template const Type& type_of<Vec2i>();
extern template const Type& type_of<Rect>();
extern template const Type& type_of<Color>();
extern template const Type& type_of<AssetId>();
extern template const Type& type_of<Duration>();
extern template const Type& type_of<Instant>();
extern template const Type& type_of<Rng>();
extern template const Type& type_of<Timer>();
extern template const Type& type_of<Tween<float>>();
extern template const Type& type_of<Tween<Vec2>>();
extern template const Type& type_of<Tween<Color>>();
extern template const Type& type_of<IndexAllocator>();
extern template const Type& type_of<EventSchedule>();
extern template const Type& type_of<Body>();
extern template const Type& type_of<Contacts>();
extern template const Type& type_of<Animator>();
extern template const Type& type_of<CameraRig>();
extern template const Type& type_of<Phrase>();
extern template const Type& type_of<MenuPanel>();
extern template const Type& type_of<UiScreen>();
extern template const Type& type_of<ParticleCloud>();

template <one_of<Contacts, TileGrid, Phrase, MenuPanel, MenuQuestion, UiScreen, ParticleCloud> T>
inline constexpr bool hooks::has_no_parts<T> = true;

}  // namespace rondo::detail
