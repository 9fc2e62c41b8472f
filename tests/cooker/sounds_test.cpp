#include <cstring>

#include <sndfile.h>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class CookedSounds : public test::Kitchen {
protected:
    /// A sound whose channels each have one frame to themselves. `prepare` is given the open file.
    std::string solos(int format, int channels, const auto& prepare) const {
        const std::string path = folder / "solos";
        SF_INFO info{.samplerate = 48'000, .channels = channels, .format = format | SF_FORMAT_PCM_16};
        SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
        prepare(file);
        const auto count = static_cast<std::size_t>(channels);
        std::vector<short> samples(count * count);
        for (std::size_t i = 0; i < count; ++i) samples[i * count + i] = 1707;
        sf_writef_short(file, samples.data(), channels);
        sf_close(file);
        return test::content_of(path);
    }
    [[nodiscard]] std::string wav_with_mask(int channels, std::uint32_t mask) const {
        return solos(SF_FORMAT_WAVEX, channels, [](SNDFILE*) {})
            .replace(40, 4, text_of(std::as_bytes(std::span(&mask, 1))));
    }
    /// libsndfile writes only tags that it knows, so this one takes the place of a comment.
    [[nodiscard]] std::string flac_with_mask(int channels, const std::string& mask) const {
        const std::string tag = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=" + mask;
        const std::string filler(tag.size() - 8, '#');
        std::string file =
            solos(SF_FORMAT_FLAC, channels, [&](SNDFILE* to) { sf_set_string(to, SF_STR_COMMENT, filler.c_str()); });
        return file.replace(file.find(filler) - 8, tag.size(), tag);
    }
    [[nodiscard]] std::vector<std::int16_t> samples_of(const std::string& file) const {
        save("a.wav", file);
        const Catalog assets = cooked();
        const ByteView data = detail::sounds_in(assets.sounds())[0].data;
        std::vector<std::int16_t> samples(data.size() / 2);
        std::memcpy(samples.data(), data.data(), data.size());
        return samples;
    }
};

TEST_F(CookedSounds, SurroundIsMixedDownByItsChannelMask) {
    // Left, right, centre and low frequencies, where four channels are usually left, right and two surrounds.
    const auto three_and_bass = ElementsAre(1000, 0, 0, 1000, 707, 707, 0, 0);
    EXPECT_THAT(samples_of(wav_with_mask(4, 0xF)), three_and_bass);
    EXPECT_THAT(samples_of(flac_with_mask(4, "0x000F")), three_and_bass);
    EXPECT_THAT(samples_of(wav_with_mask(3, 0xB)), ElementsAre(1707, 0, 0, 1707, 0, 0));
    EXPECT_THAT(samples_of(wav_with_mask(4, 0)), ElementsAre(1000, 0, 0, 1000, 707, 0, 0, 707));
    // With a surround on the right alone, that side sets the level.
    EXPECT_THAT(samples_of(wav_with_mask(3, 0x403)), ElementsAre(1000, 0, 0, 1000, 0, 707));
}

TEST_F(CookedSounds, ChannelsThatAreForNoSpeakerAreRefused) {
    save("a.wav", wav_with_mask(4, 0x3));
    save("b.flac", flac_with_mask(4, "surround"));
    save("c.wav", solos(SF_FORMAT_WAVEX, 4, [](SNDFILE* file) {
             sf_command(file, SFC_WAVEX_SET_AMBISONIC, nullptr, SF_AMBISONIC_B_FORMAT);
         }));
    EXPECT_THAT(errors(),
                AllOf(HasSubstr("a.wav: has a channel mask that places 2 of its 4 channels; export it as"),
                      HasSubstr("b.flac: has the channel mask 'surround'"), HasSubstr("c.wav: is ambisonic")));
}

TEST_F(CookedSounds, ALoopThatIsNotForwardsIsRefusedUnlessTheManifestGivesOne) {
    for (const int mode : {SF_LOOP_ALTERNATING, SF_LOOP_BACKWARD}) {
        save("a.wav", solos(SF_FORMAT_WAV, 4, [&](SNDFILE* file) {
                 SF_INSTRUMENT instrument{};
                 instrument.loop_count = 1;
                 instrument.loops[0] = {mode, 1, 3, 0};
                 sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
             }));
        remove("rondo.json");
        EXPECT_THAT(errors(),
                    AllOf(HasSubstr("a.wav: has a ping-pong or backward loop"), HasSubstr(R"("loop": [1, 3])")));
        save("rondo.json", R"({"files": {"a.wav": {"loop": [1, 3]}}})");
        EXPECT_EQ(detail::sounds_in(cooked().sounds())[0].header.loop_end, 3U);
    }
}

}  // namespace
