#pragma once

#include <rondo/state/binary/pack.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail {

/// The scenes that run at one seat, above the world. They are not hashed, recorded or rolled back. All that the world
/// learns of them is in the input that they leave it.
class LocalScenes {
public:
    /// Whether there is none, not even in a transition.
    [[nodiscard]] bool empty() const {
        return state_.stack.empty() && state_.record.transition.kind == SceneTransition::Kind::cut;
    }
    /// Whether one has asked to quit.
    [[nodiscard]] bool quit() const { return state_.record.quit; }
    /// What they leave to the world.
    [[nodiscard]] Beneath allowance() const;
    [[nodiscard]] const GameState& state() const { return state_; }
    /// What the last `step` or `close` put out, with what any `open` before it did.
    [[nodiscard]] const TickOutput& output() const { return output_; }

    void open(const World& world, const OpenLocalScene& request, int player, const InputFrame& input);
    /// Runs their part of the world's next tick, and makes the seat's input into the world's.
    void step(const World& world, InputFrame& input);
    /// Destroys them, as the end of the program does.
    void close(World& world, const InputFrame& input);
    /// Draws them, and what can be seen of the world beneath.
    void draw(const World& world, DrawList& list, float alpha, const Screen* screen) const;
    /// Adds their sounds to the world's, which have been panned.
    void add_sounds(SoundList& heard) const;

    /// Empty if there is none.
    [[nodiscard]] Expected<Blob> store(const World& world) const;
    [[nodiscard]] static Expected<LocalScenes> restore(const World& world, ByteView stored, Losses& losses);

private:
    void run_hooks(const World& world, Duration clock, const InputFrame& input, Callback<SceneStack&> hooks);

    GameState state_;
    int player_ = 0;
    TickOutput pending_;                   // since the last `step`
    std::vector<SettingChange> settings_;  // that the world has yet to be given
    TickOutput output_;
};

}  // namespace rondo::detail
