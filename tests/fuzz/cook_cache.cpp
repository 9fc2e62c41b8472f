#include <rondo/base/checksum.hpp>

#include "cook/cache.hpp"
#include "support/temp_dir.hpp"

using namespace rondo;

namespace {

constexpr std::uint64_t cooker = 1;

void read_cache(ByteView file) {
    static const test::TempDir folder;
    const std::string path = folder.write("cache", text_of(file));
    static_cast<void>(cook::CookCache::read_summary(path, cooker));
    for (const auto& [name, cooked] : cook::CookCache::read(path, cooker).sources) {
        for (const cook::Cooked::Entry& entry : cooked->entries) static_cast<void>(detail::checksum(entry.blob.stored));
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView input = std::as_bytes(std::span(data, size));
    read_cache(input);

    // As both sections, under the right checksum, or no change would reach the code that it guards.
    detail::ByteWriter sealed;
    for (int section = 0; section < 2; ++section) {
        sealed.put(detail::checksum(input, cooker));
        sealed.put_text(text_of(input));
    }
    read_cache(sealed.take());
    return 0;
}
