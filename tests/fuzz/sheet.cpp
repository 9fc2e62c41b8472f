#include <rondo/assets/art/art_contents.hpp>
#include <rondo/pak/pak_writer.hpp>
#include <rondo/sim.hpp>

using namespace rondo;

namespace {

struct Show {
    Animator look{"a"};

    void update(Tick& t) {
        const auto& sheet = *detail::contents_of(t.assets).sheet("a");
        if (!sheet.tags.empty()) look.play(t, sheet.tags.back().name, {.speed = 10});
        if (!look.reached(t, 1) && !sheet.slices.empty()) static_cast<void>(look.slice(t, sheet.slices.back().name));
    }
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView entry = std::as_bytes(std::span(data, size));
    detail::PakWriter pak;
    pak.add(detail::sheet_kind, "a", {entry.begin(), entry.end()});
    if (const auto assets = Catalog::open(*detail::Pak::open(*pak.finish(), "fuzz")))
        Sim<Show>({.assets = *assets}).tick(20);
    return 0;
}
