#pragma once

#include <rondo/state/binary/pack.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail {

/// What local scenes have done that the world has yet to be given. These names are the format.
struct UnsentInput {
    std::vector<Reply> messages{};
    std::vector<SettingChange> settings{};

    [[nodiscard]] bool empty() const { return messages.empty() && settings.empty(); }
    void move_to(InputFrame& input);
};

/// What a seat keeps for itself in a match, where the world has the host's.
struct OwnPreferences {
    SharedState settings;
    std::string language{};  ///< The tags that its player prefers.
    SeatScreen screen{};
};

/// The scenes that run at one seat, above the world. They are not hashed, recorded or rolled back. All that the world
/// learns of them is in the input that they leave it.
class LocalScenes {
public:
    MatchStatus match;                  ///< For them and for `draw` to read.
    std::optional<OwnPreferences> own;  ///< In a match. They then edit these, and never pause the world.

    /// Whether there is none, not even in a transition.
    [[nodiscard]] bool empty() const { return state_.stack.empty() && !state_.record.in_transition(); }
    /// Whether one has asked to quit.
    [[nodiscard]] bool quit() const { return state_.record.quit; }
    /// What they leave to the world.
    [[nodiscard]] Beneath allowance() const;
    [[nodiscard]] const GameState& state() const { return state_; }
    /// What they put out in the last tick.
    [[nodiscard]] const TickOutput& output() const { return output_; }

    /// Loads one. Its requests join those of the tick that opened it, and its sounds those of the next.
    void open(const World& world, const OpenLocalScene& request, int player, const InputFrame& input);
    /// Runs their part of the world's next tick, and makes the seat's input into the world's.
    void step(const World& world, InputFrame& input);
    /// Destroys them, as the end of the program does, and leaves their last messages and settings in the input.
    void close(const World& world, InputFrame& input);
    /// Forgets them, as loading a slot does. What the world has yet to be given stays.
    void forget();
    /// Moves their requests and one-shots out of `output`, but for those that say how things stand, such as that text
    /// entry is on. In a match, a step of theirs is not followed by exactly one tick.
    void take_events(TickOutput& events);
    /// The world's assets, in this seat's language.
    [[nodiscard]] Catalog assets_of(const World& world) const;
    /// Draws them, and what can be seen of the world beneath.
    void draw(const World& world, DrawList& list, float alpha, const Screen* screen) const;
    /// Adds their sounds to the world's, which have been panned.
    void add_sounds(SoundList& heard) const;

    [[nodiscard]] const UnsentInput& unsent() const { return unsent_; }
    /// Empty if there is none.
    [[nodiscard]] Expected<Blob> store(const World& world) const;
    [[nodiscard]] static Expected<LocalScenes> restore(const World& world, ByteView stored, UnsentInput unsent,
                                                       Losses& losses);

private:
    void borrow_mix(const GameSounds& world);
    void return_mix(const GameSounds& world);
    void run_hooks(const World& world, Duration clock, const InputFrame& input, Callback<SceneStack&> hooks);

    GameState state_;          // of the buses, it has only those that differ from the world's
    bool own_reverb_ = false;  // whether its reverb does
    TickOutput pending_;       // for the next `step`
    UnsentInput unsent_;
    TickOutput output_;
};

}  // namespace rondo::detail
