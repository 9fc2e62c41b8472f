#include <rondo/world/scene_stack.hpp>
#include <rondo/world/shown_scene.hpp>

namespace rondo {

using namespace detail;

ShownScene detail::shown_scene(const Simulation& game, const StackEntry& on_stack, float alpha) {
    const Duration tick{game.ticks() > 0 ? Duration::per_second / game.tick_rate() : 0};
    const bool backwards = on_stack.undone && alpha < 1;
    const StackEntry& slot = backwards ? *on_stack.undone : on_stack;
    const SceneRecord& record = slot.record;
    const float along = !record.moving ? 1 : backwards ? 1 - alpha : alpha;
    const float behind = 1 - along;
    return {slot,
            {.alpha = along,
             .count = record.updates,
             .clocks = {.scaled = record.scaled - record.last_stride * behind,
                        .unscaled = record.unscaled - tick * behind,
                        .game = game.time() - tick * (1 - alpha),
                        .scene = record.serial},
             .kept_alpha = alpha,
             .kept_count = backwards ? on_stack.record.updates : 0}};
}

void Simulation::draw_with(const Catalog& assets, DrawList& list, float alpha, const Screen* screen) const {
    const CanvasContext world{list, assets, actions_, state_.shared, screen};
    const SceneTransition& transition = state_.record.transition;
    if (transition.kind == SceneTransition::Kind::cut) return draw_stack(state_.stack, world, alpha, {});

    const Duration now = time() - time_at(1) * (1 - alpha);
    const float progress = clamped((now - state_.record.transition_start) / transition.length, 0, 1);
    if (transition.kind == SceneTransition::Kind::fade) {
        draw_stack(progress < 0.5f ? state_.leaving : state_.stack, world, alpha, {});
        Painter(list, assets).rect(list.fit().view.grown(1), {transition.color.faded(1 - std::abs(2 * progress - 1))});
    } else {
        const Vec2 whole = list.fit().view.size() * transition.direction;
        const Vec2 moved = whole * eased(Ease::in_out_cubic, progress);
        draw_stack(state_.leaving, world, alpha, moved);
        draw_stack(state_.stack, world, alpha, moved - whole);
    }
}

void Simulation::draw_stack(const std::vector<StackEntry>& stack, const CanvasContext& world, float alpha,
                            Vec2 offset) const {
    for (const StackEntry& on_stack : std::span(stack).subspan(first_visible(stack))) {
        const auto [slot, blend] = shown_scene(*this, on_stack, alpha);
        Canvas c(world, blend, offset);
        slot.type->draw(slot.scene.get(), c);

        c.no_camera();
        c.layer(0);
        if (c.cameras().empty()) slot.type->draw_entities(slot.scene.get(), c);
        for (const Camera& camera : c.cameras()) {
            static_cast<Painter&>(c).camera(camera);
            slot.type->draw_entities(slot.scene.get(), c);
        }
    }
}

}  // namespace rondo
