#include <rondo/devtools/inspector/collision_shapes.hpp>
#include <rondo/devtools/inspector/elements.hpp>
#include <rondo/physics/collision/tile_shapes.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/stack_drawing.hpp>

namespace rondo::detail::inspect {
namespace {

constexpr Color moving_shape = rgb(0x5CFF9D);
constexpr Color kinematic_shape = rgb(0xFFB454);
constexpr Color fixed_shape = rgb(0x6CB6FF);
constexpr Color sensor_shape = rgb(0xFFF066);
constexpr Color sleeping_shape = rgb(0xA8B0BC);
constexpr Color joint_shape = rgb(0xFF7AD9);
constexpr float shape_fill = 0.18f;

Color color_of_body(const auto& body) {
    return body.sensor                        ? sensor_shape
           : body.kind == BodyKind::fixed     ? fixed_shape
           : body.kind == BodyKind::kinematic ? kinematic_shape
                                              : moving_shape;
}

void outline_body(Painter& painter, const Body& body, const Blend& blend, float width) {
    const Color color = color_of_body(body);
    painter.rect(body.bounds(blend), {.color = color.faded(shape_fill), .corner = body.radius});
    painter.rect(body.bounds(blend), {.color = color, .outline = width, .corner = body.radius});
}

void outline_rigid(Painter& painter, const RigidBody& body, const Blend& blend, float width) {
    const Color color = body.asleep() && !body.sensor ? sleeping_shape : color_of_body(body);
    for (const std::vector<Vec2>& outline : body.outlines(blend)) {
        if (outline.size() > 2) painter.polygon(outline, {color.faded(shape_fill)});
        for (std::size_t i = 0; i < (outline.size() > 2 ? outline.size() : 1); ++i)
            painter.line(outline[i], outline[(i + 1) % outline.size()], {color, width});
    }
    if (body.kind == BodyKind::fixed) return;
    // From its centre of mass, to show how it is turned.
    const Vec2 center = body.at(blend) + body.to_local(body.center_of_mass()).rotated(body.angle_at(blend));
    painter.line(center, center + direction(body.angle_at(blend)) * (6 * width), {color, width});
}

void outline_joint(Painter& painter, const JointReading& joint, float width) {
    painter.line(joint.a, joint.b, {joint_shape, width});
    painter.circle(joint.a, 3 * width, {joint_shape, width});
    painter.circle(joint.b, 1.5f * width, {joint_shape});
}

void outline_tile(Painter& painter, const TileGrid& grid, Vec2i cell, float width) {
    const Rect area = grid.bounds(cell);
    const TileShape shape = grid.at(cell);
    if (shape == TileShape::one_way) return painter.line(area.min(), area.at({1, 0}), {fixed_shape, 2 * width});
    if (shape == TileShape::solid) {
        painter.rect(area, {fixed_shape.faded(shape_fill)});
        return painter.rect(area, {fixed_shape, width});
    }
    const Vec2 heights = side_heights(shape);
    const std::array corners{area.at({0, 1 - heights.x}), area.at({1, 1 - heights.y}), area.max(), area.at({0, 1})};
    painter.polygon(corners, {fixed_shape.faded(shape_fill)});
    for (std::size_t i = 0; i < corners.size(); ++i)
        painter.line(corners[i], corners[(i + 1) % corners.size()], {fixed_shape, width});
}

}  // namespace

bool CollisionShapes::can_hold_shapes(const Type& type) {
    const auto [place, fresh] = holders_.try_emplace(&type);
    if (fresh) {
        place->second = std::ranges::any_of(type.reachable(), [](const Type* inner) {
            return inner == &type_of<Body>() || inner == &type_of<TileGrid>() || inner == &type_of<RigidBody>() ||
                   inner == &type_of<Joints>();
        });
    }
    return place->second;
}

void CollisionShapes::find(const Type& type, const void* value) {
    if (&type == &type_of<Body>()) return bodies_.push_back(static_cast<const Body*>(value));
    if (&type == &type_of<TileGrid>()) return grids_.push_back(static_cast<const TileGrid*>(value));
    if (&type == &type_of<RigidBody>()) return rigid_bodies_.push_back(static_cast<const RigidBody*>(value));
    if (&type == &type_of<Joints>()) return joints_.push_back(static_cast<const Joints*>(value));
    if (!can_hold_shapes(type)) return;

    if (const auto pool = AnyPool::of(type, value, &type_of<IndexAllocator>())) {
        pool->each(0, SIZE_MAX, [&](std::size_t, const void* live) { find(pool->list.element(), live); });
    } else if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields) find(*field.type, field_of(value, field));
    } else if (type.kind == Type::Kind::variant) {
        type.walk(value, [&](const void* chosen, std::size_t) { find(*type.fields[type.count(value)].type, chosen); });
    } else {
        each_element(type, value, 0, SIZE_MAX, [&](std::size_t, const void* item) { find(type.element(), item); });
    }
}

void CollisionShapes::draw(const World& game, float alpha, DrawList& list) {
    const GameState& state = game.state();
    // In a transition the scenes on show are not, or not where, those of the stack.
    if (state.record.in_transition() || state.stack.empty()) return;
    const ViewFit fit = list.fit();
    const auto visible = std::span(state.stack).subspan(first_visible(state.stack));

    for (const StackEntry& on_stack : visible) {
        const auto [entry, blend] = shown_scene(on_stack, game.moment(alpha));
        bodies_.clear();
        rigid_bodies_.clear();
        joints_.clear();
        grids_.clear();
        find(entry.scene.type(), entry.scene.get());
        if (&on_stack == &visible.front())
            state.shared.each([&](const Boxed& shared) { find(shared.type(), shared.get()); });
        if (bodies_.empty() && rigid_bodies_.empty() && grids_.empty()) continue;

        unseen_.begin(list.pixels(), fit, {});
        Canvas canvas(game.canvas_context(game.assets(), unseen_, nullptr), blend);
        entry.type->draw(entry.scene.get(), canvas);

        Painter painter(list, game.assets());
        const Camera none{.center = fit.view.center()};
        for (const Camera& camera : canvas.cameras().empty() ? std::span(&none, 1) : canvas.cameras()) {
            painter.camera(camera);
            const Rect seen = camera.visible(fit.view);
            const float width = std::max(1.0f, Vec2(list.pixels()).y / 720) / (fit.scale.y * camera.zoom);
            for (const TileGrid* grid : grids_) {
                each_tile_near(*grid, seen.center(), seen.size() / 2,
                               [&](Vec2i cell) { outline_tile(painter, *grid, cell, width); });
            }
            for (const Body* body : bodies_) {
                if (body->bounds(blend).overlaps(seen)) outline_body(painter, *body, blend, width);
            }
            for (const RigidBody* body : rigid_bodies_) {
                if (body->bounds().grown(width).overlaps(seen)) outline_rigid(painter, *body, blend, width);
            }
            for (const Joints* joints : joints_)
                joints->each([&](const JointReading& joint, JointId) { outline_joint(painter, joint, width); });
        }
    }
}

}  // namespace rondo::detail::inspect
