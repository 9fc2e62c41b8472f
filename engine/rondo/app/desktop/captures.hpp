#pragma once

#include <memory>

#include <rondo/devtools/flags.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/run/seams.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo::audio {
class WavRecorder;
}

namespace rondo::detail {

/// The picture and the sound that `--screenshot` and `--audio-out` ask for.
class Captures final : public Watcher {
public:
    /// Borrows the flags.
    explicit Captures(const Flags& flags) : flags_(flags) {}

    void start(const Simulation& game);
    /// Mixes the tick that has just run, without the player's volumes, so that a replay gives the same file anywhere.
    void on_shown(const World& world) override;
    Expected<> before_tick(const World& world, const InputFrame& input) override;
    /// Writes both files, even if one fails. There is a renderer if a picture is asked for.
    [[nodiscard]] Expected<> write(render::Renderer* renderer, DrawList& last_frame);

private:
    const Flags& flags_;
    const Simulation* game_ = nullptr;
    Duration length_{};  // of the tick
    std::shared_ptr<audio::WavRecorder> wav_recorder_;
};

}  // namespace rondo::detail
