#include <rondo/kit/built_tables.hpp>

namespace rondo::detail {

template const Type& type_of<Vec2>();
template const Type& type_of<Vec2i>();
template const Type& type_of<Rect>();
template const Type& type_of<Color>();
template const Type& type_of<AssetId>();
template const Type& type_of<Duration>();
template const Type& type_of<Instant>();
template const Type& type_of<Rng>();
template const Type& type_of<Timer>();
template const Type& type_of<Tween<float>>();
template const Type& type_of<Tween<Vec2>>();
template const Type& type_of<Tween<Color>>();
template const Type& type_of<IndexAllocator>();
template const Type& type_of<EventSchedule>();
template const Type& type_of<Body>();
template const Type& type_of<Contacts>();
template const Type& type_of<Animator>();
template const Type& type_of<CameraRig>();
template const Type& type_of<Phrase>();
template const Type& type_of<MenuPanel>();
template const Type& type_of<UiScreen>();
template const Type& type_of<ParticleCloud>();

}  // namespace rondo::detail
