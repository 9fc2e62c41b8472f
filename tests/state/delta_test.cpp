#include <rondo/base/math/rng.hpp>
#include <rondo/state/binary/delta.hpp>

#include "support/print.hpp"

namespace delta_test {
namespace {

using namespace rondo;
using namespace rondo::detail;

// One byte in `spacing` is set, to one of `kinds` values.
Bytes noise(Rng& rng, int size, int spacing = 1, int kinds = 255) {
    Bytes bytes(size);
    for (int at = 0; at < size; at += rng.integer(1, 2 * spacing - 1))
        bytes[at] = static_cast<std::byte>(rng.integer(1, kinds));
    return bytes;
}

void edit(Rng& rng, Bytes& bytes, int longest) {
    const int at = rng.integer(0, static_cast<int>(bytes.size()));
    const int size = rng.integer(1, longest);
    if (rng.chance(0.5f)) {
        const Bytes added = noise(rng, size);
        bytes.insert(bytes.begin() + at, added.begin(), added.end());
    } else {
        bytes.erase(bytes.begin() + at, bytes.begin() + std::min(at + size, static_cast<int>(bytes.size())));
    }
}

Bytes delta_between(const Bytes& base, const Bytes& wanted) {
    DeltaWriter delta(base.size());
    delta.change(0, base, wanted);
    ByteWriter out;
    delta.finish(out);
    return out.take();
}

std::size_t checked_size(const Bytes& base, const Bytes& wanted) {
    const Bytes delta = delta_between(base, wanted);
    ByteReader in(delta);
    Bytes bytes = base;
    EXPECT_TRUE(apply_delta(bytes, in, wanted.size()) && bytes == wanted);
    return delta.size();
}

TEST(Delta, GivesBackAnyBytesFromAnyBase) {
    Rng rng(1);
    for (int i = 0; i < 300; ++i) {
        const int size = rng.integer(0, i * 5);
        const Bytes base = noise(rng, size, rng.integer(1, 20), 3);
        Bytes wanted = i % 10 == 0 ? noise(rng, i) : base;
        for (int edits = rng.integer(0, 6); edits > 0; --edits) edit(rng, wanted, 300);
        if (i % 3 == 0) std::ranges::rotate(wanted, wanted.begin() + std::ssize(wanted) / 3);
        checked_size(base, wanted);
    }
}

TEST(Delta, TakesWhatWasAddedOrRemovedWhateverLiesBetween) {
    constexpr int edits = 10;
    Rng rng(2);
    for (const auto& [spacing, kinds] : {std::pair{1, 255}, {1, 2}, {4, 3}, {20, 1}, {200, 1}}) {
        const Bytes base = noise(rng, 200'000, spacing, kinds);
        Bytes wanted = base;
        for (int i = 0; i < edits; ++i) edit(rng, wanted, 24);
        EXPECT_LT(checked_size(base, wanted), edits * 100U) << "one byte in " << spacing << ", of " << kinds;
    }
}

TEST(Delta, FindsWhatMovedBehindAPartThatAllChanged) {
    Rng rng(3);
    const Bytes still = noise(rng, 100'000, 4, 3);
    const auto around = [&](int before, int after) {
        Bytes bytes = noise(rng, before);
        bytes.insert(bytes.end(), still.begin(), still.end());
        const Bytes tail = noise(rng, after);
        bytes.insert(bytes.end(), tail.begin(), tail.end());
        return bytes;
    };
    const Bytes base = around(13'001, 70);
    EXPECT_LT(checked_size(base, around(5000, 1000)), 6000 * 1.1);
}

TEST(Delta, RefusesWhatIsCutShortOrTooLarge) {
    Rng rng(4);
    Bytes base = noise(rng, 500);
    Bytes wanted = base;
    edit(rng, wanted, 20);
    const Bytes delta = delta_between(base, wanted);
    for (std::size_t size = 0; size < delta.size(); ++size) {
        ByteReader in({delta.data(), size});
        EXPECT_FALSE(apply_delta(base, in, 1000)) << size;
    }
    ByteReader in(delta);
    EXPECT_FALSE(apply_delta(base, in, wanted.size() - 1));
}

}  // namespace
}  // namespace delta_test
