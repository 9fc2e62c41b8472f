#include <rondo/base/checksum.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

Expected<Bytes> finished_file(const Blob& file) {
    return file.outcome().transform([&] { return Bytes(file.bytes().begin(), file.bytes().end()); });
}

// A history may be many times the size of its scene. Its oldest moments are left out sooner than the whole save.
Expected<Blob> store_what_fits(const World& game) {
    constexpr std::uint64_t least_room = max_save_size / 8;
    const std::uint64_t history = history_size(game.state());
    if (history <= least_room) return game.store();
    const FlatSize scenes = measure_game(game.state()).value_or(FlatSize());
    const std::uint64_t room = max_save_size - std::min(2 * scenes.whole + least_room, max_save_size - least_room);
    if (history <= room) return game.store();

    World shortened = game;
    for (StackEntry& entry : shortened.state().leaving) entry.history = {};
    const std::uint64_t kept = history_size(shortened.state());
    for (StackEntry& entry : shortened.state().stack) {
        const int depth = entry.history.depth();
        entry.history.shorten_to(entry.history.size() * room / std::max(kept, room));
        if (entry.history.depth() == depth) continue;
        log_line(
            "warning: a save has room for only the last {} of the {} ticks that {} can rewind; lower its rewind_ticks",
            entry.history.depth(), depth, entry.scene.type().name);
    }
    return shortened.store();
}

}  // namespace

Expected<Blob> pack_save(const World& game, SaveFile rest, Bytes summary) {
    if (const std::string why = game.why_unmanaged(); !why.empty()) return fail("{}", why);
    const bool stored = !rest.game.ready() || !rest.game.empty();
    return (stored ? rest.game : store_what_fits(game)).and_then([&](Blob state) {
        rest.game = std::move(state);
        rest.actions = game.actions().name_list();
        return pack_save(rest, std::move(summary));
    });
}

Expected<Blob> pack_save(const Boxed& value, const Pak& pak, Bytes summary) {
    const Type& type = value.type();
    if (type.holds_unmanaged()) return fail("{} holds something Unmanaged, which cannot be stored", type.name);
    return pack(type, value.get()).and_then([&](const Blob& packed) {
        return pack_save(
            {.value_type = type.name, .value = packed, .value_assets = held_assets(type, value.get(), pak)},
            std::move(summary));
    });
}

Expected<Blob> pack_save(const SaveFile& save, Bytes summary) {
    const auto body = pack(type_of<SaveFile>(), &save);
    if (!body) return fail(body.error());
    return defer({*body}, 0, [body = *body, summary = std::move(summary)]() -> Expected<Bytes> {
        if (const Expected<> packed = body.outcome(); !packed) return fail(packed.error());
        ByteWriter out;
        out.put_bytes(bytes_of(save_magic));
        out.put(save_version);
        out.put(static_cast<std::uint32_t>(body.size()));
        out.put(body.hash());
        out.reserve_more(body.size() + summary.size());
        out.put_bytes(body.bytes());
        out.put_bytes(summary);
        if (out.size() > max_save_size) return fail("the save would pass the limit of {} MiB", max_save_size >> 20);
        return out.take();
    });
}

Expected<Bytes> write_save(const World& game, SaveFile rest) {
    return pack_save(game, std::move(rest)).and_then(finished_file);
}

Expected<Bytes> write_save(const SaveFile& save) { return pack_save(save).and_then(finished_file); }

Expected<SaveFile> read_save(ByteView file, std::string_view path) {
    ByteReader in(file);
    if (auto opened = read_file_start(in, save_magic, save_version, path); !opened) return fail(opened.error());
    const auto size = in.get<std::uint32_t>();
    const auto sum = in.get<std::uint64_t>();
    const ByteView body = in.get_bytes(size);
    if (!in.ok()) return fail("{}: is cut short; use another copy", path);
    // What follows is a slot's summary. No game is given up for damage to its thumbnail.
    if (checksum(body) != sum) return fail("{}: is damaged (its checksum is wrong); use another copy", path);

    SaveFile save;
    if (const auto read = unpack(body, type_of<SaveFile>(), &save, ""); !read) {
        return fail("{}: is damaged ({}); use another copy", path, read.error().message);
    }
    return save;
}

bool is_damaged_slot(ByteView file) {
    ByteReader in(file);
    const std::string_view magic = text_of(in.get_bytes(save_magic.size()));
    const auto version = in.get<std::uint32_t>();
    if (magic == save_magic) return version <= save_version && !read_save(file, "");
    if (magic != recording_magic) return true;
    return version <= recording_version &&
           !read_recording(file, "").transform([](const Recording& run) { return run.whole; }).value_or(false);
}

Expected<Losses> restore_save(SaveFile& save, std::string_view path, World& game) {
    if (save.game.empty())
        return fail("{}: holds one {}, not a whole game; give a save of the game", path, save.value_type);
    auto losses = game.adopt(save.game.bytes());
    if (!losses) return fail("{}: cannot be loaded: {}", path, losses.error().message);
    if (const auto started = save.start ? game.start(*save.start) : Expected<>(); !started)
        return fail("{}: cannot be loaded: {}", path, started.error().message);
    game.state().record.quit = false;
    if (save.actions != game.actions().name_list()) save.input = {};
    return losses;
}

}  // namespace rondo::detail
