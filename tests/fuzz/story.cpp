#include <rondo/pak/pak_writer.hpp>

#include "fuzz/story_use.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView entry = std::as_bytes(std::span(data, size));
    detail::PakWriter pak;
    pak.add(detail::story_kind, std::string(detail::story_name), {entry.begin(), entry.end()});
    test::play_story(*Catalog::open(*detail::Pak::open(*pak.finish(), "fuzz")));
    return 0;
}
