#include <rondo/base/checksum.hpp>
#include <rondo/replay/projector.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_summary.hpp>

#include "fuzz/stored_game.hpp"

using namespace rondo;
using namespace rondo::detail;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::size_t header_size = 24;
    const ByteView file = std::as_bytes(std::span(data, size));
    [[maybe_unused]] const auto as_it_is = read_save(file, "fuzz");
    [[maybe_unused]] const SlotSummary listed = summary_in(file);
    if (size < header_size) return 0;

    // A slot's summary, with its checksum mended.
    const std::size_t saved = ByteReader(file.subspan(12)).get<std::uint32_t>();
    if (saved < size - header_size && size - header_size - saved > 8) {
        const ByteView packed = file.subspan(header_size + saved + 8);
        ByteWriter tail;
        tail.put(checksum(packed));
        tail.put_bytes(packed);
        Projector projector;
        static_cast<void>(projector.still_of("slot"));
        if (const auto summary = read_summary(tail.take())) projector.give("slot", summary->thumbnail);
    }

    // With its size and checksum mended, or no altered file would get any further.
    const ByteView body = file.subspan(header_size, std::min(saved, size - header_size));
    ByteWriter mended;
    mended.put_bytes(file.first(12));
    mended.put(static_cast<std::uint32_t>(body.size()));
    mended.put(checksum(body));
    mended.put_bytes(body);
    const auto save = read_save(mended.take(), "fuzz");
    if (!save) return 0;

    fuzz::read_stored_game(save->game.bytes());
    fuzz::Garden::Letter letter;
    [[maybe_unused]] const auto value = unpack(save->value.bytes(), type_of<fuzz::Garden::Letter>(), &letter, "");
    InputLatch latch;
    latch.resume(save->input, true);
    static_cast<void>(latch.take());
    return 0;
}
