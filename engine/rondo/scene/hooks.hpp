#pragma once

#include <type_traits>

#include <rondo/draw/canvas.hpp>
#include <rondo/scene/entities/entities.hpp>
#include <rondo/scene/entities/events.hpp>
#include <rondo/scene/hook_name.hpp>
#include <rondo/scene/tick.hpp>

// Finds the hooks of scenes and entities, and calls them. A hook that is there but cannot be called as the engine
// calls it fails to compile, so a slip in a signature never means that it is passed over in silence.
namespace rondo::detail::hooks {

RONDO_DETAIL_HOOK(Load, load);
RONDO_DETAIL_HOOK(Update, update);
RONDO_DETAIL_HOOK(LateUpdate, late_update);
RONDO_DETAIL_HOOK(Draw, draw);
RONDO_DETAIL_HOOK(Resize, resize);
RONDO_DETAIL_HOOK(Pause, pause);
RONDO_DETAIL_HOOK(Resume, resume);
RONDO_DETAIL_HOOK(Destroy, destroy);
RONDO_DETAIL_HOOK(Restored, restored);

template <class Hook, class T, class... Args>
concept callable = requires(T& self, Args&... args) { Hook::call(self, args...); };

template <class Hook, class Scene>
void call_scene(void* scene, Tick& t) {
    if constexpr (callable<Hook, Scene, Tick>) {
        Hook::call(*static_cast<Scene*>(scene), t);
    } else {
        static_assert(!Hook::template declared_by<Scene>,
                      "Rondo: a scene's load, update, late_update, resize, pause, resume and destroy each take just a "
                      "Tick&. Write `void update(Tick& t)`, or give the function another name.");
    }
}

/// Calls an entity's hook with as many of its scene and its id as it takes.
template <class Hook, class Kind, class Context, class Scene, class KindId>
void call_entity(Kind& entity, Context& context, Scene& scene, KindId id) {
    if constexpr (callable<Hook, Kind, Context, Scene, KindId>) {
        Hook::call(entity, context, scene, id);
    } else if constexpr (callable<Hook, Kind, Context, Scene>) {
        Hook::call(entity, context, scene);
    } else if constexpr (callable<Hook, Kind, Context, KindId>) {
        Hook::call(entity, context, id);
    } else if constexpr (callable<Hook, Kind, Context>) {
        Hook::call(entity, context);
    } else {
        static_assert(false,
                      "Rondo: an entity's hooks are `void update(Tick&, Scene&, Id<Self>)`, late_update likewise, "
                      "and `void draw(Canvas&, const Scene&) const`; the scene and the id may be left out.");
    }
}

/// Calls `visit` on each field of a scene, and on the fields of those that are plain structs.
template <class T>
void each_part(T& value, auto& visit) {
    if constexpr (plain_struct<T>) {
        const auto descend = [&](std::string_view /*name*/, auto& field) { each_part(field, visit); };
        each_field(value, descend);
    } else if constexpr (lists_its_fields<T> && !is_a<T, Entities> && !is_a<T, Events> && !is_a<T, Pool>) {
        const auto descend = [&](std::string_view /*name*/, auto& field) { each_part(field, visit); };
        if constexpr (requires { value.reflect(descend); }) value.reflect(descend);
    } else {
        visit(value);
    }
}

template <class... Kinds>
void each_pool(Entities<Kinds...>& entities, auto&& visit) {
    (visit(entities.template pool<Kinds>()), ...);
}

/// Calls `visit` on the pool of each kind of a scene's entities.
template <class Scene>
void each_entity_pool(Scene& scene, auto&& visit) {
    const auto pick = [&]<class Part>(Part& part) {
        if constexpr (is_a<Part, Entities>) each_pool(part, visit);
    };
    each_part(scene, pick);
}

template <class Scene>
void settle(void* scene) {
    const auto settle_part = []<class Part>(Part& part) {
        if constexpr (is_a<Part, Entities>) each_pool(part, [](auto& pool) { pool.settle(); });
        if constexpr (is_a<Part, Pool>) part.settle();
    };
    each_part(*static_cast<Scene*>(scene), settle_part);
}

template <class Scene, class Event>
void receive(Scene& scene, Tick& t, Event& event) {
    if constexpr (requires { scene.on(t, event); }) {
        scene.on(t, event);
    } else {
        static_assert(false, "Rondo: a scene needs `void on(Tick&, Kind)` for each kind in its Events<...>.");
    }
}

template <class Scene>
void deliver_events(Scene& scene, Tick& t) {
    const auto deliver = [&]<class Part>(Part& part) {
        if constexpr (is_a<Part, Events>) part.deliver(t, [&](auto& event) { receive(scene, t, event); });
    };
    each_part(scene, deliver);
}

template <class Hook, class Scene>
void update_entities(Scene& scene, Tick& t) {
    each_entity_pool(scene, [&]<class Kind>(Pool<Kind>& pool) {
        if constexpr (Hook::template declared_by<Kind>) {
            pool.each_settled([&](Kind& entity, Id<Kind> id) { call_entity<Hook>(entity, t, scene, id); });
        }
    });
}

/// One tick of one scene, in the documented order.
template <class Scene>
void step(void* erased, Tick& t) {
    Scene& scene = *static_cast<Scene*>(erased);
    deliver_events(scene, t);
    update_entities<Update>(scene, t);
    call_scene<Update, Scene>(erased, t);
    update_entities<LateUpdate>(scene, t);
    call_scene<LateUpdate, Scene>(erased, t);
}

template <class Scene>
void draw(const void* scene, Canvas& c) {
    if constexpr (callable<Draw, const Scene, Canvas>) {
        Draw::call(*static_cast<const Scene*>(scene), c);
    } else {
        static_assert(!Draw::declared_by<Scene>,
                      "Rondo: write `void draw(Canvas& c) const`. Drawing is const so that "
                      "the frame rate can never change the game.");
    }
}

template <class Scene>
void draw_entities(const void* erased, Canvas& c) {
    const Scene& scene = *static_cast<const Scene*>(erased);
    // The walk over fields is written for mutable values; all that it finds is const again before a hook sees it.
    each_entity_pool(const_cast<Scene&>(scene), [&]<class Kind>(const Pool<Kind>& pool) {
        if constexpr (Draw::declared_by<Kind>) {
            pool.each([&](const Kind& entity, Id<Kind> id) {
                const auto scope = c.scope();
                if constexpr (requires { static_cast<int>(entity.layer); }) c.layer(static_cast<int>(entity.layer));
                call_entity<Draw>(entity, c, scene, id);
            });
        }
    });
}

}  // namespace rondo::detail::hooks
