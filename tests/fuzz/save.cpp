#include <rondo/base/checksum.hpp>
#include <rondo/store/save_format.hpp>

#include "fuzz/stored_game.hpp"

using namespace rondo;
using namespace rondo::detail;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::size_t header_size = 24;
    const ByteView file = std::as_bytes(std::span(data, size));
    [[maybe_unused]] const auto as_it_is = read_save(file, "fuzz");
    if (size < header_size) return 0;

    // With its size and checksum mended, or no altered file would get any further.
    const ByteView body = file.subspan(header_size);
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
