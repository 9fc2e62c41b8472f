#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <rondo/world/local_scenes.hpp>

namespace rondo {

namespace detail {
struct SimulationParts;
}

/// A running game as one seat has it: the world, and any local scenes above that. A copy is a snapshot. `Sim` makes one
/// for a test, and `run` shows its own to the hooks in its options.
class Simulation {
public:
    explicit Simulation(detail::World world) : world_(std::move(world)) {}

    /// How many ticks it has completed.
    [[nodiscard]] std::uint64_t ticks() const { return world_.ticks(); }
    /// The game's clock: how much time those cover, unless a slot has been loaded.
    [[nodiscard]] Duration time() const { return world_.time(); }
    /// Whether it has quit, or popped its last scene.
    [[nodiscard]] bool finished() const { return world_.finished() || local_.quit(); }
    /// A hash of the world, the same on every machine and in every window and language. It reads every field.
    [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }

    /// How many scenes are on the stack, local ones too.
    [[nodiscard]] int depth() const {
        return static_cast<int>(world_.state().stack.size() + local_.state().stack.size());
    }
    /// The topmost scene of a type, or null.
    template <class Scene>
    [[nodiscard]] const Scene* find() const {
        return WorldView(detail::is_local_scene<Scene> ? local_.state() : world_.state()).find<Scene>();
    }
    /// The top scene if it has this type, or null.
    template <class Scene>
    [[nodiscard]] const Scene* top() const {
        return top_is(&detail::type_tag<Scene>) ? find<Scene>() : nullptr;
    }
    /// The game's one `T`; see `Tick::shared`. Settings are always this seat's own.
    template <class T>
    [[nodiscard]] const T& shared() const {
        if (detail::lifetime_of<T>() == SharedFor::settings && local_.own) return local_.own->settings.get<T>();
        return world_.view().shared<T>();
    }
    /// One player's own `T`.
    template <class T>
    [[nodiscard]] const T& shared(int player) const {
        return world_.view().shared<T>(player);
    }
    /// Who is in its online match.
    [[nodiscard]] const MatchRoster& roster() const { return world_.state().seat.roster; }
    /// What this seat knows of that match.
    [[nodiscard]] const MatchStatus& match() const { return local_.match; }
    /// Its assets.
    [[nodiscard]] const Catalog& assets() const { return world_.assets(); }

    /// The sounds of the last tick, as this seat hears them.
    [[nodiscard]] const SoundList& sounds() const;
    /// The last tick's requests of one type, anyone's or one player's: one of `requests`, or a game's own.
    template <class Request>
    [[nodiscard]] std::vector<Request> requests(std::optional<int> player = {}) const {
        std::vector<Request> found;
        for (const detail::TickOutput* output : {&local_.output(), &world_.output()}) {
            for (const detail::Request& request : output->requests) {
                const auto* value = request.as<Request>();
                if (value != nullptr && player.value_or(request.player) == request.player) found.push_back(*value);
            }
        }
        return found;
    }

private:
    friend detail::SimulationParts;

    [[nodiscard]] bool top_is(const void* tag) const {
        const auto& stack = (local_.state().stack.empty() ? world_.state() : local_.state()).stack;
        return !stack.empty() && stack.back().scene.holds(tag);
    }

    detail::World world_;
    detail::LocalScenes local_;
    mutable SoundList heard_;  // worked out when it is asked for, which in most tests and headless runs is never
    mutable bool unheard_ = false;
};

/// How the engine reaches what a game cannot.
struct detail::SimulationParts {
    [[nodiscard]] static World& world(Simulation& game) { return game.world_; }
    [[nodiscard]] static const World& world(const Simulation& game) { return game.world_; }
    [[nodiscard]] static LocalScenes& local(Simulation& game) { return game.local_; }
    [[nodiscard]] static const LocalScenes& local(const Simulation& game) { return game.local_; }
    /// Has `sounds` give those of the tick that has just been shown.
    static void note_shown(Simulation& game) { game.unheard_ = true; }
    /// What it gives, to change.
    [[nodiscard]] static SoundList& heard(Simulation& game) {
        static_cast<void>(game.sounds());
        return game.heard_;
    }
};

}  // namespace rondo
