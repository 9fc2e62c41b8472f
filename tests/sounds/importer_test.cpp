#include "sounds/importer.hpp"

#include <cmath>
#include <cstring>

#include <ogg/ogg.h>
#include <sndfile.h>

#include <rondo/audio/decoder.hpp>
#include <rondo/state/document/json.hpp>

#include "cook/link.hpp"
#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using detail::SoundEncoding;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr int ogg_vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr int plain_wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

float tone_at(int frame) { return 0.5f * std::sin(0.06f * static_cast<float>(frame)); }

std::string words(std::initializer_list<std::uint32_t> values) {
    return std::string(text_of(std::as_bytes(std::span(values))));
}

std::string sized(const std::string& text) { return words({static_cast<std::uint32_t>(text.size())}) + text; }

/// A 16-bit WAV file, written out here so that it owes nothing to the library that reads it.
std::string wav(const std::vector<std::int16_t>& samples, std::uint32_t channels = 1, std::uint32_t rate = 48'000,
                const std::string& more_chunks = "") {
    const std::string format = words({1 | channels << 16, rate, rate * channels * 2, channels * 2 | 16 << 16});
    const std::string data(text_of(std::as_bytes(std::span(samples))));
    return "RIFF" + sized("WAVEfmt " + sized(format) + "data" + sized(data) + more_chunks);
}

/// A sampler chunk with one forward loop. Its end is the last frame that is played.
std::string smpl(std::uint32_t first, std::uint32_t last) {
    return "smpl" + sized(words({0, 0, 20'833, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0}));
}

class Sounds : public testing::Test {
protected:
    /// A tone, in a format that libsndfile writes.
    std::string encoded(int format, int frames, int channels = 1, int rate = 48'000, const std::string& comment = "") {
        const std::string path = folder_ / "encoded";
        SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
        SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
        EXPECT_NE(file, nullptr) << sf_strerror(nullptr);
        if (!comment.empty()) sf_set_string(file, SF_STR_COMMENT, comment.c_str());
        std::vector<float> samples(static_cast<std::size_t>(frames) * channels);
        for (int i = 0; i < frames * channels; ++i) samples[i] = tone_at(i / channels);
        sf_writef_float(file, samples.data(), frames);
        sf_close(file);
        return test::content_of(path);
    }

    /// The same with two tags. libsndfile writes only tags that it knows, so they take the place of a long comment.
    std::string tagged(int format, const std::string& first, const std::string& second) {
        const std::string tags = sized(first) + sized(second);
        const std::string filler(tags.size() - sized("comment=").size(), '#');
        std::string file = encoded(format, 9000, 1, 48'000, filler);
        const std::size_t place = file.find(filler) - sized("comment=").size();
        file.replace(place, tags.size(), tags);
        const std::size_t encoder = file.rfind("ENCODER=", place);
        ++file[encoder != std::string::npos ? encoder - 8 : place - 4];  // the number of tags
        if (format != ogg_vorbis) return file;

        const std::size_t start = file.rfind("OggS", place);
        auto* header = reinterpret_cast<unsigned char*>(&file[start]);
        const long header_size = 27 + header[26];
        ogg_page page{header, header_size, header + header_size,
                      static_cast<long>(file.find("OggS", place) - start) - header_size};
        ogg_page_checksum_set(&page);
        return file;
    }

    Expected<detail::SoundAsset> cooked(const std::string& content, const std::string& name = "sound") {
        const cook::Source source{folder_.write("sound.file", content), name, ".wav"};
        const cook::Products products = cook::import_with(std::array{&cook::sounds}, source, {});
        const auto pak = cook::make_pak({&products, 1});
        if (!pak) return fail(pak.error()[0]);
        bank_ = SoundBank::open(detail::Pak::open(*pak, "test.pak").value()).value();
        return detail::sounds_in(bank_)[0];
    }

    std::vector<std::int16_t> samples_of(const std::string& content) {
        const ByteView data = cooked(content).value().data;
        std::vector<std::int16_t> samples(data.size() / 2);
        std::memcpy(samples.data(), data.data(), data.size());
        return samples;
    }

    std::string loop_of(const std::string& content) {
        const auto sound = cooked(content);
        return sound ? format_text("{} to {}", sound->header.loop_start, sound->header.loop_end)
                     : sound.error().message;
    }

    void expect_refusal(const std::string& content, const std::string& cause) {
        testing::internal::CaptureStderr();
        const std::string error = test::error_of(cooked(content));
        EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
        EXPECT_THAT(error, AllOf(StartsWith(folder_ / "sound.file: "), HasSubstr(cause), HasSubstr("; "),
                                 Not(HasSubstr("\n"))));
    }

    [[nodiscard]] const test::TempDir& folder() const { return folder_; }
    [[nodiscard]] const SoundBank& bank() const { return bank_; }

private:
    test::TempDir folder_;
    SoundBank bank_;
};

TEST_F(Sounds, TakesSoundFilesOnly) {
    for (const char* extension : {".wav", ".ogg", ".flac", ".mp3", ".aiff"}) EXPECT_TRUE(cook::sounds.takes(extension));
    for (const char* extension : {".png", ".json", ""}) EXPECT_FALSE(cook::sounds.takes(extension));
}

TEST_F(Sounds, SixteenBitSamplesAreKeptToTheBit) {
    const std::vector<std::int16_t> samples{0, 1, -1, 32'767, -32'768, 12'345};
    EXPECT_EQ(samples_of(wav(samples, 2, 22'050)), samples);
    EXPECT_THAT(detail::sounds_in(bank())[0].header, testing::FieldsAre(SoundEncoding::pcm16, 2, 22'050, 3, 0, 3));
}

TEST_F(Sounds, EveryFormatGivesTheSameTone) {
    for (const int format : std::initializer_list<int>{
             SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
             SF_FORMAT_AIFF | SF_FORMAT_PCM_16, flac, ogg_vorbis, SF_FORMAT_OGG | SF_FORMAT_OPUS, mp3}) {
        const auto samples = samples_of(encoded(format, 9000));
        ASSERT_EQ(samples.size(), 9000) << std::hex << format;
        for (int i = 2000; i < 7000; ++i) ASSERT_NEAR(samples[i] / 32'768.0, tone_at(i), 0.03) << std::hex << format;
    }
}

TEST_F(Sounds, SurroundIsMixedDownToStereo) {
    // Left, right, centre, low frequencies and two surrounds, one at a time. A side's shares are 1, 0.707 and 0.707.
    std::vector<std::int16_t> samples(36);
    for (std::size_t i = 0; i < 6; ++i) samples[7 * i] = 2414;
    EXPECT_THAT(samples_of(wav(samples, 6)), ElementsAre(1000, 0, 0, 1000, 707, 707, 0, 0, 707, 0, 0, 707));
}

TEST_F(Sounds, MusicIsWhatLiesInAMusicFolderOrPassesTenSeconds) {
    const auto encoding = [&](int frames, const char* name) {
        return cooked(wav(std::vector<std::int16_t>(frames), 1, 1000), name).value().header.encoding;
    };
    EXPECT_EQ(encoding(10'000, "wind"), SoundEncoding::pcm16);
    EXPECT_EQ(encoding(10'001, "wind"), SoundEncoding::vorbis);
    EXPECT_EQ(encoding(100, "music/win"), SoundEncoding::vorbis);
    EXPECT_EQ(encoding(100, "sounds/Music/win"), SoundEncoding::vorbis);
    EXPECT_EQ(encoding(100, "music_box/music"), SoundEncoding::pcm16);
}

TEST_F(Sounds, MusicDecodesToItsSourceAtEveryRateAndLength) {
    for (const auto& [rate, frames] : {std::pair{8000, 9001}, {44'100, 1}, {44'100, 30'000}, {192'000, 9001}}) {
        ASSERT_TRUE(cooked(encoded(plain_wav, frames, 2, rate), "music/theme"));
        std::vector<audio::StreamFrame> decoded(40'000);
        ASSERT_EQ(audio::Decoder(bank(), 0, 0, false).read(decoded), frames) << rate;
        const double full_scale = 32'768 / audio::StreamFrame::headroom;
        for (int i = 2000; i < frames - 2000; ++i) ASSERT_NEAR(decoded[i].right / full_scale, tone_at(i), 0.03) << rate;
    }
}

TEST_F(Sounds, MusicIsSmallAndCooksToTheSameBytesEachTime) {
    const std::string file = encoded(plain_wav, 48'000, 2);
    const std::string first(text_of(cooked(file, "music/theme").value().data));
    EXPECT_TRUE(first == text_of(cooked(file, "music/theme").value().data));
    EXPECT_LT(first.size(), file.size() / 8);
}

TEST_F(Sounds, OggVorbisMusicIsNotEncodedAgain) {
    const std::string file = encoded(ogg_vorbis, 9000, 2);
    EXPECT_TRUE(text_of(cooked(file, "music/theme").value().data) == file);
}

TEST_F(Sounds, AWavFilesLoopComesFromItsSamplerChunk) {
    const std::vector<std::int16_t> samples(100);
    EXPECT_EQ(loop_of(wav(samples, 1, 48'000, smpl(10, 59))), "10 to 60");
    EXPECT_EQ(loop_of(wav(samples, 1, 48'000, smpl(10, 100))), "10 to 100");
    EXPECT_EQ(loop_of(wav(samples, 1, 48'000, smpl(0, 0))), "0 to 100");
    expect_refusal(wav(samples, 1, 48'000, smpl(10, 500)), "loop from frame 10 to 501");
}

TEST_F(Sounds, AnOggOrFlacFilesLoopComesFromItsTags) {
    for (const int format : {ogg_vorbis, flac}) {
        EXPECT_EQ(loop_of(tagged(format, "LOOPLENGTH=5000", "LOOPSTART=1234")), "1234 to 6234");
        EXPECT_EQ(loop_of(tagged(format, "loop_start=7", "Loop_End=8000")), "7 to 8000");
        EXPECT_EQ(loop_of(tagged(format, "LOOPSTART=7", "TITLE=LOOPEND=9")), "7 to 9000");
        expect_refusal(tagged(format, "LOOPSTART=0:01.5", "A=b"), "'LOOPSTART=0:01.5', which is not a number");
        expect_refusal(tagged(format, "LOOPSTART=9000", "A=b"), "not a part of its 9000 frames");
    }
}

TEST_F(Sounds, WhatIsNotSoundIsRefusedInOneLine) {
    expect_refusal("", "is empty");
    expect_refusal("version 1 of a text file", "cannot be read as sound");
    expect_refusal("RIFF" + sized("WAVEjunk"), "cannot be read as sound");
    expect_refusal("\xFF\xFB\x90" + std::string(5000, 'x'), "cannot be read as sound");
    expect_refusal(wav({}), "has no samples");
}

TEST_F(Sounds, AFileThatIsCutShortIsRefused) {
    for (const int format : {plain_wav, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
                             SF_FORMAT_W64 | SF_FORMAT_PCM_16, flac, ogg_vorbis, mp3}) {
        SCOPED_TRACE(format);
        const std::string file = encoded(format, 200'000);
        expect_refusal(file.substr(0, file.size() * 9 / 10), "is cut short");
    }
    std::string tags;
    for (int i = 0; i < 100; ++i) tags += "ICMT" + sized(std::string(100, 'a'));
    const std::string file = wav({1, 2, 3, 4}).insert(36, "LIST" + sized("INFO" + tags));
    expect_refusal(file.substr(0, file.size() - 4), "is cut short");
}

TEST_F(Sounds, AnOggFileThatHasNoEndOrTwoIsPointedOut) {
    const std::string file = encoded(ogg_vorbis, 400'000);
    expect_refusal(file + file, "is several Ogg streams");
    const cook::Source source{folder().write("a.ogg", file.substr(0, file.rfind("OggS"))), "a", ".ogg"};
    EXPECT_THAT(cook::import_with(std::array{&cook::sounds}, source, {}).notes,
                ElementsAre(HasSubstr("a.ogg: has no end mark, so it may be cut short")));
}

TEST_F(Sounds, AnMp3IsReadToItsEndWhateverItsHeaderSays) {
    const auto frames = [&](const std::string& file) {
        return static_cast<double>(cooked(file).value().header.frames);
    };
    for (const int rate : {8000, 22'050, 44'100}) {
        SCOPED_TRACE(rate);
        const std::string file = encoded(mp3, 30'000, rate == 44'100 ? 2 : 1, rate);
        EXPECT_EQ(frames(std::string("ID3\4") + std::string(300, '\0') + file), 30'000);
        EXPECT_NEAR(frames(file + file), 62'000, 3500);  // with the padding, and the second header's silence
        // The first frame is now a large silent one, from which the length would be guessed.
        const std::string uncounted = std::string(file).replace(file.find("Xing"), 8, 8, '\0');
        EXPECT_NEAR(frames(uncounted), 32'000, 2000);
        const std::string format = words({0x55 | 1 << 16, 0, 0, 0});
        EXPECT_EQ(frames("RIFF" + sized("WAVEfmt " + sized(format) + "data" + sized(file))), 30'000);
    }
}

TEST_F(Sounds, AnMp3IsReadPastStrayBytes) {
    const std::string file = encoded(mp3, 30'000, 2, 44'100);
    const std::vector<std::int16_t> clean = samples_of(file);
    const std::string tag = std::string("ID3\3") + std::string(6, '\0');
    for (const std::string& stray :
         {std::string("oise"), file.substr(0, 4) + "like a frame", std::string(5000, '\xFF')}) {
        EXPECT_EQ(samples_of(std::string(tag).append(stray).append(file)), clean);
        EXPECT_EQ(samples_of(stray + file + "APETAGEX"), clean);
    }
    EXPECT_EQ(samples_of(file + std::string(5000, 'x') + file), samples_of(file + file));
    expect_refusal(file + encoded(mp3, 30'000, 2, 48'000), "is several MP3s of different sample rates");
}

TEST_F(Sounds, AWavFileWithADamagedHeaderIsNotTakenForMpeg) {
    std::vector<std::int16_t> quiet(40'000);
    for (std::size_t i = 0; i < quiet.size(); i += 50) quiet[i] = -1;  // the bytes that begin a frame of layer I
    expect_refusal(wav(quiet).replace(12, 4, "junk"), "cannot be read as sound");
}

TEST_F(Sounds, AnMp3WithNoWholeFrameIsSaidToBeCutShort) {
    expect_refusal(encoded(mp3, 9000).substr(0, 30), "is an MP3 that is cut short");
    expect_refusal(std::string("ID3\3\0\0\0\0\1\1", 10) + std::string(20, 'x'), "is an MP3 that is cut short");
}

TEST_F(Sounds, AWavFileThatWasWrittenToAPipeIsWhole) {
    std::string file = wav({1, 2, 3});
    file.replace(4, 4, words({0xFFFF'FFFF})).replace(40, 4, words({0xFFFF'FFFF}));
    EXPECT_THAT(samples_of(file), ElementsAre(1, 2, 3));
}

TEST_F(Sounds, EachLimitIsStated) {
    expect_refusal(wav(std::vector<std::int16_t>(9), 9), "has 9 channels, and the limit is 8");
    expect_refusal(wav({1}, 1, 999), "999 Hz, outside 1000 to 192000");
    expect_refusal(wav({1}, 1, 384'000), "384000 Hz, outside");
    expect_refusal(wav(std::vector<std::int16_t>(1'800'001), 1, 1000), "longer than 1800 seconds");
}

TEST_F(Sounds, TheManifestSetsTheLoop) {
    const auto imported = [&](std::string_view settings) {
        return cook::import_with(std::array{&cook::sounds}, {folder().write("a.wav", wav({1, 2, 3, 4})), "a", ".wav"},
                                 {.settings = detail::parse_json(bytes_of(settings)).value()});
    };
    const auto header =
        detail::ByteReader(imported(R"({"loop": [1, 3]})").entries.at(0).bytes).get<detail::SoundHeader>();
    EXPECT_EQ(std::pair(header.loop_start, header.loop_end), std::pair(1U, 3U));
    EXPECT_THAT(imported(R"({"loop": [1, 5]})").errors.at(0).message, HasSubstr("a.wav: has 4 frames"));
    EXPECT_THAT(imported(R"({"loop": true})").errors.at(0).message, HasSubstr("loop: found true instead of a list"));
}

}  // namespace
