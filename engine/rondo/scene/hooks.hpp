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

using SceneHook = void (*)(void* scene, Tick& t);

inline void no_hook(void* /*scene*/, Tick& /*t*/) {}

template <class Hook, class Scene>
void call_scene(void* scene, Tick& t) {
    Hook::call(*static_cast<Scene*>(scene), t);
}

/// Calls a scene's hook, or does nothing if it has none.
template <class Hook, class Scene>
consteval SceneHook scene_hook() {
    if constexpr (callable<Hook, Scene, Tick>) {
        return call_scene<Hook, Scene>;
    } else {
        static_assert(!Hook::template declared_by<Scene>,
                      "Rondo: a scene's load, update, late_update, resize, pause, resume and destroy each take just a "
                      "Tick&. Write `void update(Tick& t)`, or give the function another name.");
        return no_hook;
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

/// What the engine does to a scene's parts: the `Entities`, `Events` and pools among its fields, at any depth.
enum class Phase { deliver, update, late_update, draw, settle };

struct Pass {
    Phase phase;
    void* scene;
    Tick* t = nullptr;
    Canvas* c = nullptr;
};

/// True of Rondo's larger values, so that no game compiles a search through them.
template <class T>
inline constexpr bool has_no_parts = false;

// No part can be copied as bytes, so the search stays out of most of a game's values.
template <class T>
concept may_hold_parts =
    !std::is_trivially_copyable_v<T> && !has_no_parts<T> && (lists_its_fields<T> || plain_struct<T>);

template <class Scene, class Event>
void receive(Scene& scene, Tick& t, Event& event) {
    if constexpr (requires { scene.on(t, event); }) {
        scene.on(t, event);
    } else {
        static_assert(false, "Rondo: a scene needs `void on(Tick&, Kind)` for each kind in its Events<...>.");
    }
}

template <class Scene, class Kind>
void run_entities(Pool<Kind>& pool, const Pass& pass) {
    [[maybe_unused]] Scene& scene = *static_cast<Scene*>(pass.scene);
    if (pass.phase == Phase::settle) pool.settle();
    if constexpr (Update::declared_by<Kind>) {
        if (pass.phase == Phase::update)
            pool.each_settled([&](Kind& entity, Id<Kind> id) { call_entity<Update>(entity, *pass.t, scene, id); });
    }
    if constexpr (LateUpdate::declared_by<Kind>) {
        if (pass.phase == Phase::late_update)
            pool.each_settled([&](Kind& entity, Id<Kind> id) { call_entity<LateUpdate>(entity, *pass.t, scene, id); });
    }
    if constexpr (Draw::declared_by<Kind>) {
        if (pass.phase != Phase::draw) return;
        pool.each([&c = *pass.c, &shown = static_cast<const Scene&>(scene)](const Kind& entity, Id<Kind> id) {
            const auto scope = c.scope();
            if constexpr (requires { static_cast<int>(entity.layer); }) c.layer(static_cast<int>(entity.layer));
            call_entity<Draw>(entity, c, shown, id);
        });
    }
}

/// Takes one phase to each part in a field. One walk serves every phase, so that it is compiled only once.
template <class Scene>
struct PartWalk {
    const Pass& pass;

    void operator()(const void* /*field*/) const {}
    template <class... Kinds>
    void operator()(Entities<Kinds...>* entities) const {
        (run_entities<Scene>(entities->template pool<Kinds>(), pass), ...);
    }
    template <class... Kinds>
    void operator()(Events<Kinds...>* events) const {
        if (pass.phase != Phase::deliver) return;
        events->deliver(*pass.t, [&](auto& event) { receive(*static_cast<Scene*>(pass.scene), *pass.t, event); });
    }
    template <class T>
    void operator()(Pool<T>* pool) const {
        if (pass.phase == Phase::settle) pool->settle();
    }
    template <may_hold_parts T>
    void operator()(T* value) const {
        if constexpr (lists_its_fields<T>) {
            if constexpr (requires { value->reflect(*this); }) value->reflect(*this);
        } else if constexpr (!has_base<T>) {
            each_field(*value, *this);
        }
    }
    /// For `reflect`.
    void operator()(std::string_view /*name*/, auto& field) const { (*this)(&field); }
};

template <class Scene>
void run_parts(const Pass& pass) {
    PartWalk<Scene>{pass}(static_cast<Scene*>(pass.scene));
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

}  // namespace rondo::detail::hooks
