// Stands in for libFuzzer in an ordinary build: gives a target each seed in a folder, whole, cut short and altered.
#include <algorithm>
#include <filesystem>

#include <rondo/base/math/rng.hpp>
#include <rondo/platform/files.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace {

using namespace rondo;

constexpr int tries = 200;  // of each kind, for each seed

// A buffer of exactly this size, so that AddressSanitizer sees a read past its end.
void feed(ByteView bytes) {
    const Bytes copy(bytes.begin(), bytes.end());
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(copy.data()), copy.size());
}

void feed_damaged(const Bytes& seed) {
    const int size = static_cast<int>(seed.size());
    Rng rng(seed.size());
    for (int cut = 0; cut < size; cut += std::max(1, size / tries)) feed(std::span(seed).first(cut));
    for (int i = 0; i < tries && size > 0; ++i) {
        Bytes altered = seed;
        const auto value = static_cast<std::byte>(rng.integer(0, 255));
        altered[rng.integer(0, size - 1)] = value;
        feed(altered);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) exit_with({"give a folder of seeds"});
    int seeds = 0;
    for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
        const auto seed = platform::read_file(entry.path().string(), 1 << 20);
        if (!seed) exit_with(seed.error());
        log_line("{}", entry.path().string());
        feed(*seed);
        feed_damaged(*seed);
        ++seeds;
    }
    if (seeds == 0) exit_with({format_text("{}: has no seed; add a small valid file", argv[1])});
    return 0;
}
