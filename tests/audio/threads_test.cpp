#include <chrono>
#include <cstring>
#include <thread>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <gmock/gmock.h>

#include <rondo/platform/headless/null_audio.hpp>
#include <rondo/platform/sdl/audio/sdl_audio.hpp>

#include "audio/rig.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using namespace test;

/// Waits for something that another thread does, and says whether it happened.
bool eventually(const std::function<bool()>& happened) {
    for (int i = 0; i < 15'000 && !happened(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return happened();
}

/// Pulls on a thread of its own as fast as it can, so that it is usually inside the mixer.
class EagerDevice final : public platform::AudioDevice {
public:
    explicit EagerDevice(std::atomic<bool>& heard) : heard_(&heard) {}

    void start(platform::AudioSource& source) override {
        thread_ = std::jthread([this, &source](const std::stop_token& stop) {
            for (Signal out(128); !stop.stop_requested(); std::this_thread::yield()) {
                source.render(out, 48'000);
                if (peak(out) == 0) continue;
                *heard_ = true;
                heard_->notify_one();
            }
        });
    }

private:
    std::atomic<bool>* heard_;
    std::jthread thread_;
};

TEST(SpscRing, TakesAllOrNothing) {
    detail::SpscRing<int, 4> ring;
    EXPECT_TRUE(ring.push(std::vector{1, 2, 3}));
    EXPECT_FALSE(ring.push(std::vector{4, 5}));
    ring.pop();
    EXPECT_TRUE(ring.push(std::vector{4, 5}));
    EXPECT_FALSE(ring.push(6));
    EXPECT_EQ(ring.size(), 4);
    EXPECT_EQ(ring.peek(), 2);
    EXPECT_EQ(ring.peek(3), 5);
}

TEST(SpscRing, CarriesEveryValueWholeAndInOrder) {
    using Pair = std::array<int, 2>;
    constexpr int count = 100'000;
    detail::SpscRing<Pair, 256> ring;
    const std::jthread producer([&] {
        for (int i = 0; i < count; ++i) {
            while (!ring.push(Pair{i, -i})) std::this_thread::yield();
        }
    });
    int wrong = 0;
    for (int i = 0; i < count; ++i, ring.pop()) {
        while (ring.size() == 0) std::this_thread::yield();
        wrong += ring.peek() != Pair{i, -i} ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0);
}

// The sanitisers are the judges of these two: without one, only a crash or a hang fails them.
TEST(Lifetime, PlayUnloadAndShutDownAThousandTimes) {
    const Bytes clip = entry_of({"sound", Signal(4800, 0.5f)});
    const Bytes stream = entry_of({.name = "sound", .samples = sine(440, 9600), .streamed = true});
    for (int i = 0; i < 1000; ++i) {
        std::atomic<bool> heard = false;
        Game game{bank_of_entry("sound", i % 10 == 0 ? stream : clip).value()};
        audio::Output output(game.bank, std::make_unique<EagerDevice>(heard));
        output.submit(game.tick([](Speaker& t) { t.play_loop("sound"); }));
        heard.wait(false);
        game.bank = {};
        output.set_bank({});
        output.submit(game.tick());
        ASSERT_EQ(output.stats().banks, 2);
    }
}

TEST(Lifetime, BanksAreFreedWhileTheAudioThreadPlaysOn) {
    const Bytes clip = entry_of({"sound", Signal(4800, 0.5f)});
    const Bytes stream = entry_of({.name = "sound", .samples = sine(440, 9600), .streamed = true});
    std::atomic<bool> heard = false;
    Game game;
    audio::Output output(game.bank, std::make_unique<EagerDevice>(heard));
    for (int i = 0; i < 40; ++i) {
        game.bank = bank_of_entry("sound", i % 2 == 0 ? stream : clip).value();
        output.set_bank(game.bank);
        ASSERT_TRUE(eventually([&] {
            output.submit(game.tick([](Speaker& t) { t.play_music("sound"); }));
            return output.stats().banks == 1 && output.stats().voices == 1;
        }));
    }
    EXPECT_TRUE(eventually([&] { return heard.load(); }));
}

TEST(Lifetime, MusicIsDecodedWithNoHelpFromTheGamesThread) {
    Live live({{.name = "theme", .samples = sine(400, 48'000), .streamed = true}});
    live.tick([](Speaker& t) { t.play("theme"); });
    ASSERT_TRUE(eventually([&] {
        live.pull(256);
        return live.left.size() > 48'000 && live.output.stats().voices == 0;
    }));
    const double seconds_of_tone =
        rms(live.left) * rms(live.left) * static_cast<double>(live.left.size()) / 0.125 / 48'000;
    EXPECT_NEAR(seconds_of_tone, 1, 0.1);
}

void set_hint(const char* name, const char* value) { SDL_SetHintWithPriority(name, value, SDL_HINT_OVERRIDE); }

void expect_a_loop_to_come_and_go(std::unique_ptr<platform::AudioDevice> device) {
    Game game{bank_of({{"tone", sine(440, 4800)}})};
    audio::Output output(game.bank, std::move(device));
    VoiceId id;
    output.submit(game.tick([&](Speaker& t) { id = t.play_loop("tone"); }));
    EXPECT_TRUE(eventually([&] { return output.stats().voices == 1; }));
    output.submit(game.tick([&](Speaker& t) { t.stop_voice(id); }));
    EXPECT_TRUE(eventually([&] { return output.stats().voices == 0; }));
}

TEST(Device, TheNullDeviceKeepsTheMixerRunning) { expect_a_loop_to_come_and_go(platform::open_null_audio()); }

TEST(Device, WithNoSoundCardThereIsOneLineAndPlayGoesOn) {
    set_hint(SDL_HINT_AUDIO_DRIVER, "none-such");
    testing::internal::CaptureStderr();
    auto device = platform::open_sdl_audio();
    EXPECT_THAT(lines_of(testing::internal::GetCapturedStderr()),
                testing::ElementsAre(testing::StartsWith("warning: there is no audio device")));
    expect_a_loop_to_come_and_go(std::move(device));
}

TEST(Device, PlayGoesOnWhenTheHardwareFails) {
    // SDL takes its disk driver's first failed write as an unplugged device.
    set_hint(SDL_HINT_AUDIO_DRIVER, "disk");
    set_hint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, "/dev/full");
    Game game{bank_of({{"tone", sine(440, 14'400)}})};
    audio::Output output(game.bank, platform::open_sdl_audio());
    ASSERT_STREQ(SDL_GetCurrentAudioDriver(), "disk");
    output.submit(game.tick([](Speaker& t) { t.play("tone"); }));
    EXPECT_TRUE(eventually([&] { return output.stats().voices == 1; }));
    EXPECT_TRUE(eventually([&] { return output.stats().voices == 0; }));
}

TEST(Device, SdlIsGivenTheMixersSamples) {
    const TempDir folder;
    const std::string path = folder / "out.raw";
    set_hint(SDL_HINT_AUDIO_DRIVER, "disk");
    set_hint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, path.c_str());
    set_hint(SDL_HINT_AUDIO_FREQUENCY, "44100");
    {
        Game game{bank_of({{"tone", sine(440, 4800)}})};
        audio::Output output(game.bank, platform::open_sdl_audio());
        ASSERT_STREQ(SDL_GetCurrentAudioDriver(), "disk");
        output.submit(game.tick([](Speaker& t) { t.play_loop("tone", {.pan = -1}); }));
        ASSERT_TRUE(eventually([&] { return output.stats().voices == 1; }));
        const std::size_t so_far = content_of(path).size();
        ASSERT_TRUE(eventually([&] { return content_of(path).size() > so_far + 100'000; }));
    }
    const std::string bytes = content_of(path);
    Signal stereo(bytes.size() / 8 * 2);
    std::memcpy(stereo.data(), bytes.data(), stereo.size() * sizeof(float));
    Heard heard;
    heard.append(stereo);

    EXPECT_NEAR(frequency(part(heard.left, onsets(heard.left).at(0) + 500, 6000), 44'100), 440, 0.1);
    EXPECT_NEAR(peak(heard.left), 0.7071f, 1e-3f);
    EXPECT_EQ(peak(heard.right), 0);
}

}  // namespace
