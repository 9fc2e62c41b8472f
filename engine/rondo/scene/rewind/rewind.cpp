#include <algorithm>

#include <rondo/scene/rewind/rewind.hpp>
#include <rondo/scene/rewind/scene_moment.hpp>
#include <rondo/scene/scene_type.hpp>
#include <rondo/shared/instants.hpp>

namespace rondo::detail {
namespace {

void each_kept(const Type& type, std::size_t offset, Callback<const Type::Field&, std::size_t> visit) {
    for (const Type::Field& field : type.fields) {
        if (field.keep != nullptr) {
            visit(field, offset + field.offset);
        } else if (field.type->has_kept) {
            each_kept(*field.type, offset + field.offset, visit);
        }
    }
}

// Their timers and tweens have as long to run on the clocks of `then` as they have now.
void copy_kept(const StackEntry& entry, Boxed& scene, const SceneRecord& then) {
    const SceneRecord& now = entry.record;
    each_kept(scene.type(), 0, [&](const Type::Field& field, std::size_t offset) {
        void* part = static_cast<std::byte*>(scene.get()) + offset;
        field.keep(part, static_cast<const std::byte*>(entry.scene.get()) + offset);
        change_instants(*field.type, part, [&](Instant& instant) {
            if (instant.scene != now.serial) return;
            postpone(instant, instant.clock == Clock::scene ? then.scaled - now.scaled : then.unscaled - now.unscaled);
        });
    });
}

void turn_back(StackEntry& entry, Rng& rng, int ticks) {
    const MomentSchemas schemas{Schema::of(type_of<SceneMoment::Setting>()), Schema::of(entry.scene.type())};
    SceneHistory& history = entry.history;
    OpenMoment open = history.newest->open();
    auto step = history.steps.rbegin();
    const auto go_back = [&](int count) -> Expected<SceneMoment> {
        for (; count > 0; --count) {
            if (!open.step_back((step++)->bytes())) return fail("its history is malformed");
        }
        return read_moment(open, schemas, *entry.type->box);
    };
    ticks = std::min(ticks, history.depth());
    auto shown = go_back(std::max(ticks - 1, 0));
    auto moment = shown && ticks > 0 ? go_back(1) : shown;
    if (!shown || !moment || !drop_moments(history, ticks, *moment)) {
        history = {};  // only a forged save gets here
        return;
    }
    for (Boxed* scene : {&shown->scene, &moment->scene}) copy_kept(entry, *scene, moment->setting.record);
    shown->setting.record.moving = ticks > 0;  // where time stands still, only what is kept is drawn moving
    entry.undone =
        std::make_shared<const StackEntry>(entry.type, std::move(shown->scene), std::move(shown->setting.record));

    SceneRecord& record = moment->setting.record;
    record.serial = entry.record.serial;
    record.updates = entry.record.updates;  // or what is kept would take a later update for one that it has had
    record.running = entry.record.running;
    record.moving = false;
    record.groups = std::move(entry.record.groups);
    record.sounds.tick = entry.record.sounds.tick;
    record.sounds.time = entry.record.sounds.time;
    entry.record = std::move(record);
    entry.scene = std::move(moment->scene);
    rng = moment->setting.rng;
}

}  // namespace

void check_rewindable(const Type& scene) {
    RONDO_ASSERT(!scene.holds_unmanaged(),
                 "{} holds something Unmanaged, so it cannot be rewound; remove its rewind_ticks", scene.name);
    for (const Type* type : scene.reachable()) {
        const auto check = [&](const Type& part) {
            RONDO_ASSERT(!part.has_kept,
                         "{} has a Kept field, and {} holds it in a container, where a rewind cannot tell which one is "
                         "which; make the whole container Kept",
                         part.name, scene.name);
        };
        if (type->element != nullptr) check(type->element());
        for (const Type::Field& field : type->fields) {
            if (type->kind == Type::Kind::variant) check(*field.type);
        }
    }
}

void keep_history(StackEntry& entry, Rng& rng) {
    if (entry.type->rewind_ticks == 0) return;
    entry.undone.reset();
    if (const auto ticks = std::exchange(entry.rewind, {}); ticks && !entry.history.empty())
        return turn_back(entry, rng, *ticks);
    if (!entry.record.moving && !entry.history.empty()) return;
    const Expected<> added = add_moment(entry.history, {entry.record, rng}, entry.scene, entry.type->rewind_ticks);
    RONDO_ASSERT(added, "{}, so it cannot be rewound; keep less in it", added.error().message);
}

}  // namespace rondo::detail
