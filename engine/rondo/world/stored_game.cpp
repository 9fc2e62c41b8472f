#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/nan_search.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t most_stored_scenes = 10'000;

// The parts of a game of format 1 that hold what `seat` does.
struct SeatInFormat1 {
    struct Scene {
        struct Record {
            struct Sounds {
                ListenerOptions listener;
            };
            std::uint32_t serial = 0;
            Sounds sounds;
        };
        Record record;
    };

    SeatRecord record;
    std::vector<Scene> stack;
};

SeatRecord migrated_seat(ByteView stored) {
    SeatInFormat1 old;
    if (!unpack(stored, type_of<SeatInFormat1>(), &old, "engine")) return {};
    for (const auto& [scene] : old.stack) old.record.listeners.push_back({scene.serial, scene.sounds.listener});
    return std::move(old.record);
}

Expected<> store_scenes(const std::vector<StackEntry>& entries, const Pak& pak, std::vector<StoredScene>& stored) {
    if (entries.size() > most_stored_scenes) return fail("the stack has more than {} scenes", most_stored_scenes);
    for (const StackEntry& entry : entries) {
        const Type& type = entry.scene.type();
        const auto value = pack(type, entry.scene.get());
        if (!value) return fail(value.error());
        stored.push_back({type.name, *value, entry.record, store_history(entry), history_schemas(entry)});
        stored.back().assets = held_assets(type, entry.scene.get(), pak);
        stored.back().player = entry.player;
    }
    return {};
}

Expected<> restore_scenes(std::vector<StoredScene>& stored, const SceneList& scenes, std::vector<StackEntry>& entries,
                          Losses& losses) {
    for (StoredScene& scene : stored) {
        const SceneType* type = scene_named(scenes, scene.name);
        if (type == nullptr) return fail("it has a scene called {}, and this game has none", scene.name);
        StackEntry& entry = entries.emplace_back(type, Boxed(*type->box), std::move(scene.record));
        if (type->local) entry.player = std::clamp(scene.player, 0, max_players - 1);
        const auto lost = unpack(scene.value.bytes(), entry.scene.type(), entry.scene.get(), entry.scene.type().name);
        if (!lost) return fail(lost.error());
        const auto forgotten = restore_history(entry, scene.history, scene.history_schemas.bytes());
        if (!forgotten) return fail("{}: {}", scene.name, forgotten.error().message);
        for (const Losses* lines : {&*lost, &*forgotten}) {
            for (const std::string& line : *lines) {
                if (!std::ranges::contains(losses, line)) losses.push_back(line);
            }
        }
    }
    return {};
}

Expected<> adopt_scene_assets(const std::vector<StoredScene>& stored, std::vector<StackEntry>& entries,
                              const Catalog& assets, Losses& losses) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto gone = adopt_assets(entries[i].scene.type(), entries[i].scene.get(), stored[i].assets, assets);
        if (!gone) return fail(gone.error());
        losses.insert(losses.end(), gone->begin(), gone->end());
    }
    return {};
}

// Or `play_music` would take the music for another piece, and start it again.
void follow_renamed_music(GameRecord& record, const std::vector<StoredScene>& stack, const Pak& pak) {
    if (!record.sounds.music || stack.empty() || stack[0].assets.pak == pak.identity()) return;
    AssetId& music = record.sounds.music->sound;
    music = pak.present_name(sound_kind, music);
}

// Adds each scene's own fields to `values`, and what the engine keeps for it to `records`.
Expected<> show_scenes(const std::vector<StoredScene>& scenes, Document& values, Document& records) {
    for (std::size_t place = 0; place < scenes.size(); ++place) {
        const StoredScene& scene = scenes[place];
        const std::string key = scene_label(scenes, place);
        auto value = unpack_document(scene.value.bytes(), LongLists::summarised);
        if (!value) return fail("{}: {}", scene.name, value.error().message);
        values.set(key, *std::move(value));

        Document record = to_document(type_of<SceneRecord>(), &scene.record);
        if (!scene.history.newest.empty()) {
            const std::uint64_t hash = checksum(std::as_bytes(std::span(scene.history.hashes)));
            record.set("history",
                       Document::of_text(format_text("{} ticks, {:016x}", scene.history.steps.size(), hash)));
        }
        records.set(key, std::move(record));
    }
    return {};
}

}  // namespace

Expected<StoredGame> open_stored(ByteView bytes) {
    StoredGame game;
    if (const auto read = unpack(bytes, type_of<StoredGame>(), &game, "engine"); !read) return fail(read.error());
    if (std::max(game.stack.size(), game.leaving.size()) > most_stored_scenes) {
        return fail("it has more than {} scenes", most_stored_scenes);
    }
    if (!game.seat) game.seat = migrated_seat(bytes);
    return game;
}

void add_groups_of(ByteView stored, std::vector<std::uint64_t>& groups) {
    const Expected<StoredGame> game = open_stored(stored);
    if (!game) return;
    for (const std::uint64_t group : game->seat->assets.groups) groups.push_back(group);
}

std::string scene_label(std::span<const StoredScene> scenes, std::size_t place) {
    const std::string& name = scenes[place].name;
    const auto earlier = std::ranges::count(scenes.first(place), name, &StoredScene::name);
    return earlier == 0 ? name : format_text("{}#{}", name, earlier + 1);
}

const SceneType* scene_named(const SceneList& scenes, std::string_view name) {
    const SceneType* found = nullptr;
    for (const SceneType* scene : scenes.types) {
        const Type& type = scene->box->type();
        if (type.name == name || (found == nullptr && type.answers_to(name))) found = scene;
    }
    return found;
}

bool drop_misplaced_scenes(RestoredGame& game, bool local) {
    const auto misplaced = [&](const StackEntry& entry) { return entry.type->local != local; };
    std::vector<StackEntry>& stack = game.state.stack;
    std::erase_if(game.state.leaving, misplaced);
    const auto lowest = std::ranges::find_if(stack, misplaced);
    if (lowest == stack.end()) return false;
    // Above a transient scene nothing is lost, since going on from a slot would close that one too.
    const bool transient =
        std::any_of(stack.begin(), lowest, [](const StackEntry& entry) { return entry.type->transient; });
    for (const StackEntry& entry : std::span(transient ? stack.end() : lowest, stack.end())) {
        game.losses.push_back(format_text("{}: is closed, since {} is {} local", entry.scene.type().name,
                                          lowest->scene.type().name, local ? "no longer" : "now"));
    }
    stack.erase(lowest, stack.end());
    return true;
}

Expected<Blob> store_game(const GameState& state, Duration time, std::uint64_t hash, const Pak& pak) {
    auto shared = state.shared.store(pak);
    if (!shared) return fail(shared.error());
    StoredGame game{
        .time = time, .hash = hash, .record = state.record, .shared = *std::move(shared), .seat = state.seat};
    return store_scenes(state.stack, pak, game.stack)
        .and_then([&] { return store_scenes(state.leaving, pak, game.leaving); })
        .and_then([&] { return pack(type_of<StoredGame>(), &game); });
}

Expected<RestoredGame> restore_game(ByteView stored, const SceneList& scenes, const Catalog& assets) {
    auto game = open_stored(stored);
    if (!game) return fail(game.error());
    Losses losses;
    for (const StoredShared::Value& value : game->shared.values) {
        // A load keeps the player's present profile and settings.
        const auto gone = value.lifetime == SharedFor::run ? check_assets(value.assets, pak_of(assets)) : Losses();
        if (!gone) return fail(gone.error());
        losses.insert(losses.end(), gone->begin(), gone->end());
    }
    follow_renamed_music(game->record, game->stack, pak_of(assets));
    auto shared = SharedState::restore(std::move(game->shared), pak_of(assets));
    if (!shared) return fail(shared.error());

    RestoredGame restored{
        {.record = std::move(game->record), .shared = *std::move(shared), .seat = *std::move(game->seat)},
        game->time,
        std::move(losses)};
    // The scenes that a transition leaves are only drawn, for a moment. What they lose is no loss, and no reason to
    // fail.
    Losses unseen;
    std::vector<StackEntry>& leaving = restored.state.leaving;
    if (!restore_scenes(game->leaving, scenes, leaving, unseen) ||
        !adopt_scene_assets(game->leaving, leaving, assets, unseen))
        leaving.clear();
    return restore_scenes(game->stack, scenes, restored.state.stack, restored.losses)
        .and_then([&] { return adopt_scene_assets(game->stack, restored.state.stack, assets, restored.losses); })
        .transform([&] { return std::move(restored); });
}

Expected<Document> game_document(ByteView stored, ByteView local_scenes) {
    const auto game = open_stored(stored);
    if (!game) return fail(game.error());
    Document scenes{Document::Kind::record};
    Document records = scenes;
    Document leaving = scenes;
    Document leaving_records = scenes;
    Document shared = scenes;
    if (auto shown = show_scenes(game->stack, scenes, records); !shown) return fail(shown.error());
    if (!local_scenes.empty()) {
        auto shown = open_stored(local_scenes).and_then([&](const StoredGame& local) {
            return show_scenes(local.stack, scenes, records);
        });
        if (!shown) return fail(shown.error());
    }
    if (auto shown = show_scenes(game->leaving, leaving, leaving_records); !shown) return fail(shown.error());
    for (const StoredShared::Value& value : game->shared.values) {
        auto document = unpack_document(value.packed.bytes(), LongLists::summarised);
        if (!document) return fail("{}: {}", value.name, document.error().message);
        shared.set(value.label(), *std::move(document));
    }

    Document engine = to_document(type_of<GameRecord>(), &game->record);
    engine.set("scenes", std::move(records));
    engine.set("leaving", std::move(leaving));
    engine.set("leaving_scenes", std::move(leaving_records));

    Document whole{Document::Kind::record};
    whole.set("rondo_state", Document::integer(dump_version));
    whole.set("tick", {Document::Kind::natural, game->record.tick});
    whole.set("hash", Document::of_text(format_text("{:016x}", game->hash)));
    whole.set("scenes", std::move(scenes));
    whole.set("shared", std::move(shared));
    whole.set("engine", std::move(engine));
    whole.set("seat", to_document(type_of<SeatRecord>(), &*game->seat));
    return whole;
}

Differences diff_games(const Document& a, const Document& b, std::size_t most) {
    Differences found;
    const Document none;
    for (const std::string_view part : {"scenes", "shared", "engine"}) {
        const Document* left = a.find(part);
        const Document* right = b.find(part);
        diff(left != nullptr ? *left : none, right != nullptr ? *right : none, part == "engine" ? part : "", most,
             found);
    }
    return found;
}

Expected<FlatSize> measure_game(const GameState& state) {
    Expected<FlatSize> all;
    const auto add = [&](const Boxed& value) {
        const Expected<FlatSize> size = all ? measure(value.type(), value.get()) : all;
        all = size.transform([&](const FlatSize& one) {
            return FlatSize{all->whole + one.whole, std::max(all->copied, one.copied), all->memory + one.memory,
                            all->visits + one.visits};
        });
    };
    for (const StackEntry& entry : state.stack) add(entry.scene);
    state.shared.each(add);
    return all;
}

std::uint64_t history_size(const GameState& state) {
    std::uint64_t bytes = 0;
    for (const auto* entries : {&state.stack, &state.leaving}) {
        for (const StackEntry& entry : *entries) bytes += entry.history.size();
    }
    return bytes;
}

std::optional<std::string> find_nan(const GameState& state) {
    for (const StackEntry& entry : state.stack) {
        const Type& type = entry.scene.type();
        if (auto path = find_nan(type, entry.scene.get(), type.name)) return path;
        if (auto path = find_nan(type_of<SceneRecord>(), &entry.record, "engine.scenes." + type.name)) return path;
    }
    std::optional<std::string> path;
    state.shared.each([&](const Boxed& value) {
        if (!path) path = find_nan(value.type(), value.get(), value.type().name);
    });
    return path ? path : find_nan(type_of<GameRecord>(), &state.record, "engine");
}

}  // namespace rondo::detail
