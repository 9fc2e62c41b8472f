#include <rondo/scene/asset_groups.hpp>
#include <rondo/scene/sim.hpp>

namespace rondo::detail {

SimBase::SimBase(SceneList scenes, SimOptions options, Parcel first)
    : Simulation(std::move(scenes),
                 {.seed = options.seed,
                  .tick_rate = options.tick_rate,
                  .input = {.view = Rect::between({}, options.size)},
                  .actions = std::move(options.actions),
                  .assets = std::move(options.assets)},
                 std::move(first)) {
    latch_.set_view(state().record.view);
}

void SimBase::tick(int count) {
    for (int i = 0; i < count && !finished(); ++i) {
        InputFrame frame = latch_.take();
        if (loading_) frame.assets.loaded = awaited_groups(state());
        step(frame);
        for (const Request& request : output().requests) {
            if (!preferences_.apply(request)) continue;
            preferences_.bind(actions());
            latch_.set_preferences(preferences_);
        }
    }
}

DrawList SimBase::draw(float alpha) const {
    const Rect view = state().record.view;
    DrawList list;
    list.begin({static_cast<int>(std::ceil(view.w)), static_cast<int>(std::ceil(view.h))},
               {.view = view, .origin = -view.min()}, colors::black);
    draw(list, alpha);
    return list;
}

}  // namespace rondo::detail
