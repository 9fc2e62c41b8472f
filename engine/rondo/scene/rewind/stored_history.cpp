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

// The loaded scene's lists by their hashes, and one of each type of element. An edit to that type changes the hash.
using ListsByHash = std::map<std::uint64_t, std::vector<const ChunkTable*>>;

ListsByHash lists_of(const Boxed& scene) {
    ListsByHash lists;
    for (const TypedList& list : chunked_lists_in({scene.type(), scene.get()})) {
        std::vector<const ChunkTable*>& alike = lists[digest_of(*list.element, *list.table).hash];
        if (std::ranges::none_of(alike, [&](const ChunkTable* one) { return &one->layout() == &list.table->layout(); }))
            alike.push_back(list.table);
    }
    return lists;
}

Expected<OpenMoment> open_newest(const StoredHistory& stored, ListsByHash& loaded) {
    OpenMoment open{{stored.newest.bytes().begin(), stored.newest.bytes().end()}};
    if (stored.lists.empty()) return open;
    if (stored.bases.size() > max_moment_lists) return fail("its history is malformed");
    for (const std::uint64_t hash : stored.bases) open.lists.push_back({.alike = &loaded[hash]});
    ByteReader in(stored.lists.bytes());
    if (!open.step_lists_back(in)) return fail("its history is malformed");
    return open;
}

// Adds each moment to another history, from the newest.
Expected<> turn_round(OpenMoment open, std::span<const Blob> steps, const MomentSchemas& schemas, const SceneType& type,
                      FlatForm form, SceneHistory& to) {
    for (;; steps = steps.first(steps.size() - 1)) {
        const Expected<> added = read_moment(open, schemas, *type.box, form).and_then([&](const SceneMoment& moment) {
            return add_moment(to, moment.setting, moment.scene, type.rewind_ticks);
        });
        if (!added) return fail(added.error());
        if (steps.empty()) return {};
        const ByteView step = steps.back().bytes();
        if (!(form == FlatForm::moment ? open.step_back(step) : step_back_in_format_1(open, step)))
            return fail("its history is malformed");
    }
}

// A history is read from its newest moment and written from its oldest, so it is turned round twice.
Expected<> convert_history(StackEntry& entry, OpenMoment open, std::span<const Blob> steps, const MomentSchemas& old,
                           const MomentSchemas& today, FlatForm form) {
    const SceneType& type = *entry.type;
    SceneHistory reversed;
    steps = steps.last(std::min<std::size_t>(steps.size(), type.rewind_ticks));
    return turn_round(std::move(open), steps, old, type, form, reversed).and_then([&] {
        return turn_round(reversed.newest->open(), reversed.steps, today, type, FlatForm::moment, entry.history);
    });
}

}  // namespace

StoredHistory store_history(const StackEntry& entry) {
    const SceneHistory& history = entry.history;
    if (history.empty()) return {};
    StoredHistory stored{history.newest->flat(), history.steps, history.hashes};
    std::vector<TypedList> own = chunked_lists_in({entry.scene.type(), entry.scene.get()});
    own.resize(std::min(own.size(), max_moment_lists));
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
    ListsByHash loaded = lists_of(entry.scene);
    Expected<OpenMoment> open = open_newest(stored, loaded);
    if (!open) return fail(open.error());

    const MomentSchemas today{Schema::of(type_of<SceneMoment::Setting>()), Schema::of(entry.scene.type())};
    if (!format_1 && old->setting.same_as(today.setting) && old->scene.same_as(today.scene)) {
        return read_moment(*open, today, *entry.type->box).and_then([&](const SceneMoment& newest) {
            entry.history.steps = stored.steps;
            entry.history.hashes = stored.hashes;
            return drop_moments(entry.history, 0, newest).transform([] { return Losses(); });
        });
    }
    const bool has_lists = !open->lists.empty();
    const Expected<> converted = convert_history(entry, *std::move(open), stored.steps, *old, today,
                                                 format_1 ? FlatForm::moment_of_format_1 : FlatForm::moment);
    if (converted || !has_lists) return converted.transform([] { return Losses(); });
    // Each of its moments would take as long to convert as the whole world has.
    entry.history = {};
    return Losses{
        format_text("{}: cannot rewind to before the save, since a ChunkedList or a ChunkedGrid has been edited",
                    entry.scene.type().name)};
}

}  // namespace rondo::detail
