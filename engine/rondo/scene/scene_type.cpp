#include <rondo/scene/scene_type.hpp>

namespace rondo::detail {

using hooks::Phase;

void SceneType::step(void* scene, Tick& t) const {
    parts({Phase::deliver, scene, &t});
    parts({Phase::update, scene, &t});
    update(scene, t);
    parts({Phase::late_update, scene, &t});
    late_update(scene, t);
}

void SceneType::settle(void* scene) const { parts({Phase::settle, scene}); }

// The walk over fields is written for mutable values; all that it finds is const again before a hook sees it.
void SceneType::draw_entities(const void* scene, Canvas& c) const {
    parts({Phase::draw, const_cast<void*>(scene), nullptr, &c});
}

}  // namespace rondo::detail
