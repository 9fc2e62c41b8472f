#include <algorithm>

#include <rondo/replay/keyframe_diff.hpp>
#include <rondo/state/document/common_fields.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

// One of a game's two lists of scenes, then and now.
struct SceneLists {
    std::string_view key;  // in the stored form
    std::string_view values_path;
    std::string_view records_path;
    std::span<const StoredScene> stored;
    std::span<const StackEntry> now;
};

class KeyframeDiff {
public:
    KeyframeDiff(const SceneList& scenes, std::size_t most) : scenes_(scenes), most_(most) {}

    void compare_scenes(const SceneLists& lists) {
        const std::size_t common = common_scenes(lists);
        if (common < std::max(lists.stored.size(), lists.now.size())) {
            std::string was;
            std::string now;
            for (const StoredScene& scene : lists.stored) was += (was.empty() ? "" : ", ") + scene.name;
            for (const StackEntry& entry : lists.now) now += (now.empty() ? "" : ", ") + entry.scene.type().name;
            if (found_.count++ < most_)
                found_.lines.push_back(format_text("engine.{}: [{}] != [{}]", lists.key, was, now));
        }
        for (std::size_t place = 0; place < common; ++place) {
            const StackEntry& entry = lists.now[place];
            compare(lists.stored[place].value, entry.scene, *entry.type->box,
                    std::string(lists.values_path) + scene_label(lists.stored, place));
        }
    }

    void compare_shared(const StoredShared::Value& stored, const SharedState& shared) {
        if (stored.lifetime == SharedFor::settings) return;
        std::optional<SharedState::Hashed> now;
        shared.each_hashed([&](const SharedState::Hashed& one) {
            const bool named =
                one.value != nullptr ? one.value->type().answers_to(stored.name) : one.name == stored.name;
            if (named && one.player == stored.player) now = one;
        });
        if (now && now->packed != nullptr && now->packed->hash == stored.hash) return;

        const auto type = std::ranges::find_if(shared_types_, [&](const SharedType* known) {
            if (now && now->value != nullptr) return now->value->holds(known->box.tag);
            return known->lifetime != SharedFor::settings && known->box.type().answers_to(stored.name);
        });
        if (type == shared_types_.end()) return;
        const BoxType& box = (*type)->box;
        if (now && now->value != nullptr) return compare(stored.packed, *now->value, box, stored.label());
        // No tick has asked for it, so it is as it was loaded, if it was.
        Boxed value(box);
        if (now && !unpack(now->packed->packed.bytes(), box.type(), value.get(), "")) return;
        compare(stored.packed, value, box, stored.label());
    }

    // The engine's records go by the document, since a load has given their new fields defaults.
    void compare_records(const SceneLists& lists, const Document& game) {
        const Document* stored = game.find(lists.key);
        const std::size_t common = std::min(common_scenes(lists), stored != nullptr ? stored->items.size() : 0);
        for (std::size_t place = 0; place < common; ++place) {
            compare_record(stored->items[place], lists.now[place].record,
                           std::string(lists.records_path) + scene_label(lists.stored, place));
        }
    }

    template <class Record>
    void compare_record(const Document& owner, const Record& now, std::string_view path) {
        const Document* stored = owner.find("record");
        Record scratch;
        if (stored != nullptr) diff_common_fields(*stored, {type_of<Record>(), &now, &scratch}, path, most_, found_);
    }

    [[nodiscard]] Expected<Differences> finish() {
        return outcome_.transform([&] { return std::move(found_); });
    }

private:
    [[nodiscard]] std::size_t common_scenes(const SceneLists& lists) const {
        const auto same = [&](const StoredScene& was, const StackEntry& now) {
            return scene_named(scenes_, was.name) == now.type;
        };
        return std::ranges::mismatch(lists.stored, lists.now, same).in1 - lists.stored.begin();
    }

    void compare(const Blob& packed, const Boxed& now, const BoxType& box, std::string_view path) {
        const auto stored = unpack_document(packed.bytes());
        if (!stored) return compare_summaries(packed, now, path);
        Boxed scratch(box);
        diff_common_fields(*stored, {now.type(), now.get(), scratch.get()}, path, most_, found_);
    }

    // A value that is too large for a document is compared with its long lists summarised.
    void compare_summaries(const Blob& packed, const Boxed& now, std::string_view path) {
        const auto summary = [](const Blob& blob) { return unpack_document(blob.bytes(), LongLists::summarised); };
        const auto stored = summary(packed);
        const auto today = stored ? pack(now.type(), now.get()).and_then(summary) : stored;
        const auto schema_of = [](const Blob& blob) { return ByteReader(blob.bytes()).get_text(); };
        if (!today) {
            outcome_ = fail("{}: {}", path, today.error().message);
        } else if (schema_of(packed) != text_of(Schema::describe(now.type()))) {
            outcome_ = fail("{}: is too large to compare, since its structs have changed", path);
        } else {
            diff(*stored, *today, path, most_, found_);
        }
    }

    const SceneList& scenes_;
    std::vector<const SharedType*> shared_types_ = known_shared_types();
    std::size_t most_;
    Differences found_;
    Expected<> outcome_;
};

}  // namespace

Expected<Differences> diff_keyframe(ByteView keyframe, const World& world, std::size_t most) {
    const auto game = open_stored(keyframe);
    if (!game) return fail(game.error());
    const auto document = unpack_document(keyframe);
    if (!document) return fail(document.error());
    const GameState& state = world.state();
    const SceneLists stack{"stack", "", "engine.scenes.", game->stack, state.stack};
    const SceneLists leaving{"leaving", "engine.leaving.", "engine.leaving_scenes.", game->leaving, state.leaving};

    KeyframeDiff found(world.scenes(), most);
    found.compare_scenes(stack);
    for (const StoredShared::Value& value : game->shared.values) found.compare_shared(value, state.shared);
    found.compare_scenes(leaving);
    found.compare_record(*document, state.record, "engine");
    found.compare_records(stack, *document);
    found.compare_records(leaving, *document);
    return found.finish();
}

}  // namespace rondo::detail
