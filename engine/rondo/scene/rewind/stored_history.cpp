#include <algorithm>
#include <map>

#include <rondo/scene/rewind/scene_moment.hpp>
#include <rondo/scene/rewind/stored_history.hpp>
#include <rondo/scene/scene_type.hpp>
#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/list_digest.hpp>
#include <rondo/state/binary/squeeze.hpp>

namespace rondo::detail {
namespace {

// There a step is the older moment XORed with the newer, and squeezed.
bool step_back_in_format_1(OpenMoment& open, ByteView step) {
    ByteReader in(step);
    std::optional<Bytes> older = unsqueeze(in, max_flat_size);
    if (!older) return false;
    xor_into(*older, open.flat);
    open.flat = *std::move(older);
    return true;
}

// A list of the loaded scene is known by its hash, which is another if its elements have been edited.
Expected<OpenMoment> open_newest(const StoredHistory& stored, const Boxed& scene) {
    OpenMoment open{{stored.newest.bytes().begin(), stored.newest.bytes().end()}};
    if (stored.lists.empty()) return open;
    std::map<std::uint64_t, const ChunkTable*> loaded;
    for (const auto [element, table] : chunked_lists_in({scene.type(), scene.get()}))
        loaded.emplace(digest_of(*element, *table).hash, table);
    std::uint64_t memory = 0;
    for (const std::uint64_t hash : stored.bases) {
        ListSource& source = open.lists.emplace_back();
        const auto found = loaded.find(hash);
        source.lost = found == loaded.end();
        if (source.lost || found->second->size() == 0) continue;
        memory += std::uint64_t{found->second->size()} * found->second->layout().size;
        if (memory > max_unpacked_size) return fail("its history is malformed");
        source.base = *found->second;
    }
    ByteReader in(stored.lists.bytes());
    if (!open.step_lists_back(in)) return fail("its history is malformed");
    return open;
}

// Shows `visit` each moment, from the newest.
Expected<> each_moment(OpenMoment open, std::span<const Blob> steps, const MomentSchemas& schemas, const BoxType& box,
                       FlatForm form, Callback<const SceneMoment&> visit) {
    for (;; steps = steps.first(steps.size() - 1)) {
        const Expected<SceneMoment> moment = read_moment(open, schemas, box, form);
        if (!moment) return fail(moment.error());
        visit(*moment);
        if (steps.empty()) return {};
        const ByteView step = steps.back().bytes();
        if (!(form == FlatForm::moment ? open.step_back(step) : step_back_in_format_1(open, step)))
            return fail("its history is malformed");
    }
}

// A history is read from its newest moment and written from its oldest, so it is turned round twice.
Expected<> convert_history(StackEntry& entry, OpenMoment open, std::span<const Blob> steps, const MomentSchemas& old,
                           const MomentSchemas& today, FlatForm form) {
    const BoxType& box = *entry.type->box;
    const int depth = entry.type->rewind_ticks;
    SceneHistory reversed;
    return each_moment(std::move(open), steps.last(std::min<std::size_t>(steps.size(), depth)), old, box, form,
                       [&](const SceneMoment& moment) { add_moment(reversed, moment.setting, moment.scene, depth); })
        .and_then([&] {
            return each_moment(
                reversed.newest->open(), reversed.steps, today, box, FlatForm::moment,
                [&](const SceneMoment& moment) { add_moment(entry.history, moment.setting, moment.scene, depth); });
        });
}

}  // namespace

StoredHistory store_history(const StackEntry& entry) {
    const SceneHistory& history = entry.history;
    if (history.empty()) return {};
    StoredHistory stored{history.newest->flat(), history.steps, history.hashes};
    const std::vector<TypedList> own = chunked_lists_in({entry.scene.type(), entry.scene.get()});
    for (const auto [element, table] : own) stored.bases.push_back(digest_of(*element, *table).hash);
    ByteWriter out;
    history.newest->put_lists(own, out);
    stored.lists = Blob(out.take());
    return stored;
}

Blob history_schemas(const StackEntry& entry) {
    return entry.history.empty() ? Blob() : MomentSchemas::describe(entry.scene.type());
}

Expected<Losses> restore_history(StackEntry& entry, const StoredHistory& stored, ByteView schemas) {
    if (entry.type->rewind_ticks == 0 || stored.newest.empty()) return {};
    const bool format_1 = stored.hashes.empty();
    const std::optional<MomentSchemas> old = MomentSchemas::read(schemas);
    if (!old || (!format_1 && stored.hashes.size() != stored.steps.size() + 1)) return fail("its history is malformed");
    Expected<OpenMoment> open = open_newest(stored, entry.scene);
    if (!open) return fail(open.error());

    const MomentSchemas today{Schema::of(type_of<SceneMoment::Setting>()), Schema::of(entry.scene.type())};
    if (!format_1 && old->setting.same_as(today.setting) && old->scene.same_as(today.scene)) {
        return read_moment(*open, today, *entry.type->box).transform([&](const SceneMoment& newest) {
            entry.history.steps = stored.steps;
            entry.history.hashes = stored.hashes;
            drop_moments(entry.history, 0, newest);
            return Losses();
        });
    }
    const bool has_lists = !open->lists.empty();
    const Expected<> converted = convert_history(entry, *std::move(open), stored.steps, *old, today,
                                                 format_1 ? FlatForm::moment_of_format_1 : FlatForm::moment);
    if (converted || !has_lists) return converted.transform([] { return Losses(); });
    // Each of its moments would take as long to convert as the whole world has.
    entry.history = {};
    return Losses{
        format_text("{}: cannot rewind to before the save, since the elements of a ChunkedList or a "
                    "ChunkedGrid in it have changed",
                    entry.scene.type().name)};
}

}  // namespace rondo::detail
