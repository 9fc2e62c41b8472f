#pragma once

#include <cstdint>
#include <vector>

#include <rondo/scene/hooks.hpp>

namespace rondo {

/// What an overlay leaves to the scene beneath it: `static constexpr auto beneath = Beneath::running;`.
enum class Beneath : std::uint8_t {
    paused,      ///< It holds still. The default.
    running,     ///< It goes on without input, as under a dialogue box.
    controlled,  ///< It goes on and has the input too, as under a HUD.
};

namespace detail {

/// A scene's hooks and settings as plain functions and values, so that the stack is compiled once and not for each
/// game.
struct SceneType {
    using Hook = hooks::SceneHook;
    using DrawHook = void (*)(const void* scene, Canvas& c);

    const BoxType* box = nullptr;
    bool overlay = false;
    bool transient = false;  ///< Left out of slots, with the scenes above it.
    bool local = false;      ///< Runs at one seat, above the world.
    Beneath beneath = Beneath::paused;
    int rewind_ticks = 0;
    const void* result = nullptr;   ///< The tag of its `Result`, if it has one.
    TypeRef result_type = nullptr;  ///< Of a local scene's, which reaches the world as input.
    const void* message = nullptr;  ///< The tag of a local scene's `Message`, if it has one.
    Hook load = nullptr;
    Hook update = nullptr;
    Hook late_update = nullptr;
    Hook resize = nullptr;
    Hook pause = nullptr;
    Hook resume = nullptr;
    Hook destroy = nullptr;
    Hook restored = nullptr;  ///< Null if it has none.
    DrawHook draw = nullptr;
    void (*parts)(const hooks::Pass& pass) = nullptr;

    /// One tick of one scene, in the documented order.
    void step(void* scene, Tick& t) const;
    /// Recycles what has been removed from its pools.
    void settle(void* scene) const;
    void draw_entities(const void* scene, Canvas& c) const;
};

template <class Scene>
concept is_local_scene = requires { requires Scene::local; };

template <class Scene>
concept sends_messages = is_local_scene<Scene> && requires { typename Scene::Message; };

template <class Scene>
consteval SceneType make_scene_type() {
    static_assert(std::is_aggregate_v<Scene> || lists_its_fields<Scene>,
                  "Rondo: a scene is a plain struct: no constructor, private field or virtual function. Give its "
                  "fields default values, and do the rest in `void load(Tick&)`.");
    SceneType type{.box = &box_type<Scene>,
                   .load = hooks::scene_hook<hooks::Load, Scene>(),
                   .update = hooks::scene_hook<hooks::Update, Scene>(),
                   .late_update = hooks::scene_hook<hooks::LateUpdate, Scene>(),
                   .resize = hooks::scene_hook<hooks::Resize, Scene>(),
                   .pause = hooks::scene_hook<hooks::Pause, Scene>(),
                   .resume = hooks::scene_hook<hooks::Resume, Scene>(),
                   .destroy = hooks::scene_hook<hooks::Destroy, Scene>(),
                   .draw = hooks::draw<Scene>,
                   .parts = hooks::run_parts<Scene>};
    if constexpr (requires { Scene::overlay; }) {
        static_assert(!std::is_member_pointer_v<decltype(&Scene::overlay)>,
                      "Rondo: write `static constexpr bool overlay = true;`.");
        type.overlay = Scene::overlay;
    }
    type.transient = requires { requires Scene::transient; };
    if constexpr (requires { Scene::beneath; }) {
        static_assert(
            Scene::beneath == Beneath::paused || requires { requires Scene::overlay; },
            "Rondo: only an overlay can let the scene beneath go on. "
            "Add `static constexpr bool overlay = true;`.");
        type.beneath = Scene::beneath;
    }
    if constexpr (requires { Scene::rewind_ticks; }) {
        static_assert(Scene::rewind_ticks > 0, "Rondo: write `static constexpr int rewind_ticks = 600;`, above 0.");
        type.rewind_ticks = Scene::rewind_ticks;
    }
    if constexpr (hooks::callable<hooks::Restored, Scene, Tick>)
        type.restored = hooks::call_scene<hooks::Restored, Scene>;
    type.local = is_local_scene<Scene>;
    static_assert(
        !is_local_scene<Scene> || !requires { Scene::rewind_ticks; },
        "Rondo: a local scene cannot be rewound. Remove its rewind_ticks.");
    if constexpr (requires { typename Scene::Result; }) {
        type.result = &type_tag<typename Scene::Result>;
        if constexpr (is_local_scene<Scene>) type.result_type = type_of<typename Scene::Result>;
    }
    if constexpr (sends_messages<Scene>) type.message = &type_tag<typename Scene::Message>;
    return type;
}

}  // namespace detail

/// Compiles a scene's tables and hooks. `run` and `Sim` do this for each scene that they list. To have a scene compiled
/// in its own file instead, write `extern template struct rondo::CompiledScene<Cave>;` after it in its header, and
/// the same without `extern` in its .cpp.
template <class Scene>
struct CompiledScene {
    static const detail::SceneType& type();
};

template <class Scene>
const detail::SceneType& CompiledScene<Scene>::type() {
    static constexpr detail::SceneType table = detail::make_scene_type<Scene>();
    return table;
}

namespace detail {

/// The scenes of one game. The first one starts.
struct SceneList {
    /// How one kind of result, or of a local scene's message, reaches one kind of scene.
    struct Route {
        const void* scene;
        const void* result;
        void (*deliver)(void* scene, Tick& t, void* result);
        const BoxType* from_local;  ///< The value's, if it comes from a local scene.
    };

    std::vector<const SceneType*> types;
    std::vector<Route> routes;
};

template <class Scene, class Result>
void deliver_result(void* scene, Tick& t, void* result) {
    static_cast<Scene*>(scene)->on(t, *static_cast<Result*>(result));
}

template <class Result, class Scene>
void add_route(SceneList& list, const BoxType* from_local) {
    if constexpr (requires(Scene& scene, Tick& t, Result& result) { scene.on(t, result); }) {
        list.routes.push_back({&type_tag<Scene>, &type_tag<Result>, deliver_result<Scene, Result>, from_local});
    } else {
        static_assert(
            !requires(Scene& scene, Result& result) { scene.on(result); } &&
                !requires(Scene& scene, Tick& t, Result& result) { scene.on(result, t); },
            "Rondo: a popped scene's result arrives at `void on(Tick&, Result)`. Put the Tick& first.");
    }
}

template <class Popped, class... Scenes>
void add_routes(SceneList& list) {
    if constexpr (requires { typename Popped::Result; }) {
        const BoxType* from_local = nullptr;
        if constexpr (is_local_scene<Popped>) from_local = &box_type<typename Popped::Result>;
        (add_route<typename Popped::Result, Scenes>(list, from_local), ...);
    }
    if constexpr (sends_messages<Popped>)
        (add_route<typename Popped::Message, Scenes>(list, &box_type<typename Popped::Message>), ...);
}

template <class... Scenes>
SceneList list_scenes() {
    static_assert(sizeof...(Scenes) > 0, "Rondo: list the game's scenes, as in run<Title, Cave>(...).");
    SceneList list{.types = {&CompiledScene<Scenes>::type()...}, .routes = {}};
    (add_routes<Scenes, Scenes...>(list), ...);
    return list;
}

}  // namespace detail

}  // namespace rondo
