#include <rondo/world/scene_stack.hpp>
#include <rondo/world/stack_drawing.hpp>

namespace rondo::detail {
namespace {

bool shows_beneath(const std::vector<StackEntry>& stack) {
    return stack.empty() || stack[first_visible(stack)].type->overlay;
}

void draw_stack(const std::vector<StackEntry>& stack, const CanvasContext& context, const FrameMoment& moment,
                Vec2 offset) {
    for (const StackEntry& on_stack : std::span(stack).subspan(first_visible(stack))) {
        const auto [entry, blend] = shown_scene(on_stack, moment);
        Canvas c(context, blend, offset);
        entry.type->draw(entry.scene.get(), c);

        c.no_camera();
        c.layer(0);
        if (c.cameras().empty()) entry.type->draw_entities(entry.scene.get(), c);
        for (const Camera& camera : c.cameras()) {
            static_cast<Painter&>(c).camera(camera);
            entry.type->draw_entities(entry.scene.get(), c);
        }
    }
}

void draw_moved(const GameState& state, const CanvasContext& context, const FrameMoment& moment, Vec2 offset) {
    const auto draw_side = [&](const std::vector<StackEntry>& stack, Vec2 moved) {
        if (&state != context.world && shows_beneath(stack)) draw_moved(*context.world, context, moment, moved);
        draw_stack(stack, context, moment, moved);
    };
    const SceneTransition& transition = state.record.transition;
    if (transition.kind == SceneTransition::Kind::cut) return draw_side(state.stack, offset);

    const Duration now = moment.time - moment.last_tick * (1 - moment.alpha);
    const float progress = clamped((now - state.record.transition_start) / transition.length, 0, 1);
    const Rect view = context.list.fit().view;
    if (transition.kind == SceneTransition::Kind::fade) {
        draw_side(progress < 0.5f ? state.leaving : state.stack, offset);
        Painter(context.list, context.assets, offset)
            .rect(view.grown(1), {transition.color.faded(1 - std::abs(2 * progress - 1))});
    } else {
        const Vec2 whole = view.size() * transition.direction;
        const Vec2 moved = offset + whole * eased(Ease::in_out_cubic, progress);
        draw_side(state.leaving, moved);
        draw_side(state.stack, moved - whole);
    }
}

}  // namespace

ShownScene shown_scene(const StackEntry& on_stack, const FrameMoment& moment) {
    const auto [time, tick, alpha] = moment;
    const bool backwards = on_stack.undone && alpha < 1;
    const StackEntry& entry = backwards ? *on_stack.undone : on_stack;
    const SceneRecord& record = entry.record;
    const float along = !record.moving ? 1 : backwards ? 1 - alpha : alpha;
    const float behind = 1 - along;
    return {entry,
            {.alpha = along,
             .count = record.updates,
             .clocks = {.scaled = record.scaled - record.last_stride * behind,
                        .unscaled = record.unscaled - tick * behind,
                        .game = time - tick * (1 - alpha),
                        .scene = record.serial},
             .kept_alpha = alpha,
             .kept_count = backwards ? on_stack.record.updates : 0}};
}

void draw_scenes(const GameState& state, const CanvasContext& context, const FrameMoment& moment) {
    draw_moved(state, context, moment, {});
}

}  // namespace rondo::detail
