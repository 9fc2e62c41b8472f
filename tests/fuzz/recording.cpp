#include <rondo/replay/desync_watch.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/replayer.hpp>

#include "fuzz/stored_game.hpp"

using namespace rondo;
using namespace rondo::detail;

namespace {

struct Idle {};

// Mends each chunk's check, or no altered file would get any further.
Bytes with_checks_mended(ByteView file) {
    Bytes mended(file.begin(), file.end());
    ByteReader in(file);
    in.get_bytes(recording_magic.size() + sizeof recording_version);
    for (std::uint32_t check = 0; in.ok();) {
        const std::size_t start = file.size() - in.remaining();
        in.get<std::uint8_t>();
        in.get_text();
        const std::size_t end = file.size() - in.remaining();
        check = chunk_check(file.subspan(start, end - start), check);
        in.get<std::uint32_t>();
        if (in.ok()) std::memcpy(&mended[end], &check, sizeof check);
    }
    return mended;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    [[maybe_unused]] const auto as_it_is = read_recording(file, "fuzz");
    const auto recording = read_recording(with_checks_mended(file), "fuzz");
    if (!recording) return 0;
    fuzz::read_stored_game(recording->segments.back().state.bytes());

    World game(list_scenes<Idle>(), {.actions = {{"dash"}}});
    Replayer replayer;
    DesyncWatch watch(*recording);
    if (!replayer.start(*recording, game)) return 0;
    while (game.ticks() < 8) {
        const auto input = replayer.next_input(*recording, game);
        if (!input) break;
        game.step(*input);
        std::ignore = watch.after_tick({game, *input});
    }
    return 0;
}
