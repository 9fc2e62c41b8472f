#include <rondo/app/desktop/captures.hpp>
#include <rondo/audio/wav_recorder.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>

namespace rondo::detail {

void Captures::start(const Simulation& game) {
    game_ = &game;
    length_ = SimulationParts::world(game).next_tick_length();
    if (!flags_.audio_out.empty()) wav_recorder_ = std::make_shared<audio::WavRecorder>(game.assets().sounds());
}

Expected<> Captures::before_tick(const World& world, const InputFrame& /*input*/) {
    length_ = world.next_tick_length();
    return {};
}

void Captures::on_shown(const World& world) {
    if (!wav_recorder_) return;
    wav_recorder_->set_bank(world.assets().sounds());
    wav_recorder_->submit(game_->sounds(), length_);
}

Expected<> Captures::write(render::Renderer* renderer, DrawList& last_frame) {
    Expected<> shown;
    if (!flags_.screenshot.empty()) {
        shown = renderer->capture(last_frame).and_then([&](const render::Picture& picture) {
            return platform::write_file(flags_.screenshot, render::encode_png(picture));
        });
    }
    const Expected<> heard =
        wav_recorder_ ? platform::write_file(flags_.audio_out, wav_recorder_->wav()) : Expected<>();
    return shown ? heard : shown;
}

}  // namespace rondo::detail
