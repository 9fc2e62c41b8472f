#include <rondo/hunt/reach/state_values.hpp>
#include <rondo/world/scene_stack.hpp>

namespace rondo::detail::hunt {

StateTypes::StateTypes(const SceneList& scenes) : shared_(known_shared_types()) {
    for (const SceneType* scene : scenes.types) types_.push_back(&scene->box->type());
    for (const SharedType* shared : shared_) types_.push_back(&shared->box.type());
}

void StateTypes::list(const Simulation& game, std::vector<StateValue>& values) const {
    values.clear();
    const GameState& world = SimulationParts::world(game).state();
    for (const GameState* state : {&world, &SimulationParts::local(game).state()}) {
        for (std::span<const StackEntry> above = state->stack; const StackEntry& entry : state->stack) {
            above = above.subspan(1);
            values.push_back(
                {&entry.scene.type(), entry.scene.get(), &entry.record, allowance_under(above) == Beneath::running});
        }
    }
    for (const SharedType* shared : shared_) values.push_back({&shared->box.type(), world.shared.peek(*shared, 0)});
}

bool is_pool(const Type& type) {
    return type.name.starts_with("Pool<") && type.fields.size() == 2 &&
           type.fields[1].type == &type_of<IndexAllocator>();
}

}  // namespace rondo::detail::hunt
