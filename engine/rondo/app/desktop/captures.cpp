#include <rondo/app/desktop/captures.hpp>
#include <rondo/audio/tape.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>

namespace rondo::detail {

void Captures::start(const Simulation& game) {
    game_ = &game;
    if (!flags_.audio_out.empty()) tape_ = std::make_shared<audio::Tape>(game.assets().sounds());
}

Expected<> Captures::before_tick(const World& world, const InputFrame& /*input*/) {
    length_ = world.next_tick_length();
    return {};
}

void Captures::on_shown(const World& world) {
    if (!tape_) return;
    tape_->set_bank(world.assets().sounds());
    tape_->submit(game_->sounds(), length_);
}

Expected<> Captures::write(render::Renderer* renderer, DrawList& last_frame) {
    Expected<> shown;
    if (!flags_.screenshot.empty()) {
        shown = renderer->capture(last_frame).and_then([&](const render::Picture& picture) {
            return platform::write_file(flags_.screenshot, render::encode_png(picture));
        });
    }
    const Expected<> heard = tape_ ? platform::write_file(flags_.audio_out, tape_->wav()) : Expected<>();
    return shown ? heard : shown;
}

}  // namespace rondo::detail
