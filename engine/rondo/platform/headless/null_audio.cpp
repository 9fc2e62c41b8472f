#include <array>
#include <optional>

#include <rondo/platform/headless/null_audio.hpp>
#include <rondo/platform/periodic_thread.hpp>

namespace rondo::platform {
namespace {

class NullAudio final : public AudioDevice {
public:
    void start(AudioSource& source) override {
        thread_.emplace(1_s / pulls_a_second, [this, &source] { source.render(samples_, rate); });
    }

private:
    static constexpr int rate = 48'000;
    static constexpr int pulls_a_second = 100;

    std::array<float, 2 * rate / pulls_a_second> samples_{};
    std::optional<PeriodicThread> thread_;
};

}  // namespace

std::unique_ptr<AudioDevice> open_null_audio() { return std::make_unique<NullAudio>(); }

}  // namespace rondo::platform
