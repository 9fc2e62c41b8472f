#include <libdeflate.h>

#include <rondo/app/open_assets.hpp>
#include <rondo/audio/web/packed_clips.hpp>
#include <rondo/base/math/rng.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

Bytes deflated(const Bytes& plain, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    Bytes stream(2 * plain.size() + 64);
    stream.resize(
        libdeflate_deflate_compress(compressor.get(), plain.data(), plain.size(), stream.data(), stream.size()));
    return stream;
}

// Few letters give short codes, and so streams whose last ones lie within a decoder's look-ahead.
Bytes noise(Rng& rng, int size, int letters) {
    Bytes bytes(size);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(rng.integer(0, letters - 1));
    return bytes;
}

TEST(WebInflate, UnpacksWhatTheCookerPacksHoweverItEnds) {
    Rng rng(1);
    for (int round = 0; round < 600; ++round) {
        const Bytes plain = noise(rng, round % 100 == 99 ? 100'000 : 1 + round, 1 << (round % 9));
        Bytes out(plain.size());
        ASSERT_TRUE(detail::inflate_exactly(deflated(plain, round % 13), out)) << round;
        ASSERT_EQ(out, plain) << round;
    }
}

TEST(WebInflate, RefusesAStreamThatIsCutOrOfAnotherSize) {
    Rng rng(1);
    const Bytes stream = deflated(noise(rng, 5000, 16), 6);
    Bytes out(5001);
    EXPECT_FALSE(detail::inflate_exactly(stream, out));
    EXPECT_FALSE(detail::inflate_exactly(stream, std::span(out).first(4999)));
    EXPECT_FALSE(detail::inflate_exactly(std::span(stream).first(stream.size() / 2), std::span(out).first(5000)));
}

TEST(PackedClips, ACopyPointsOnlyIntoItself) {
    std::vector<std::int16_t> mono{1, 2, 3};
    std::vector<std::int16_t> stereo{4, 5, 6, 7};
    const std::vector<audio::Clip> clips{{.samples = mono.data(), .frames = 3},
                                         {.frames = 9999},
                                         {.samples = stereo.data(), .channels = 2, .frames = 2}};
    const std::vector<std::uint32_t> places{2, audio::UseClips::gone};
    Bytes block = audio::pack_clips({clips.data(), places.data(), 7, false, clips.size(), places.size()});
    std::ranges::fill(mono, 0);
    std::ranges::fill(stereo, 0);

    const audio::UseClips use = audio::unpack_clips(block.data());
    EXPECT_EQ(use.serial, 7U);
    EXPECT_THAT(std::span(use.places, 2), testing::ElementsAre(2U, audio::UseClips::gone));
    EXPECT_THAT(std::span(use.clips[0].samples, 3), testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(use.clips[1].samples, nullptr);
    EXPECT_THAT(std::span(use.clips[2].samples, 4), testing::ElementsAre(4, 5, 6, 7));
}

}  // namespace
