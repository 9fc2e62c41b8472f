#pragma once

#include <optional>

#include <rondo/world/world.hpp>

// The three things that a `Runner` is given. Errors give only the cause.
namespace rondo::detail {

/// Where a run's input comes from: a seat, a recording, or a match.
class InputSource {
public:
    virtual ~InputSource() = default;

    /// Whether the world's next tick has its input.
    [[nodiscard]] virtual bool has_input(const World& /*confirmed*/) const { return true; }
    /// That input, which is final.
    [[nodiscard]] virtual Expected<InputFrame> next_input(const World& confirmed) = 0;
    /// The likeliest input of a tick that is run ahead. `last` is that of the tick before.
    [[nodiscard]] virtual InputFrame guess_input(const World& /*predicted*/, const InputFrame& last) {
        return last.repeated();
    }
    /// Asked after each confirmed tick. It may put another state in the world, and says whether it has.
    [[nodiscard]] virtual Expected<bool> take_jump(World& /*confirmed*/) { return false; }
};

/// A tick that has just been confirmed.
class ConfirmedTick {
public:
    ConfirmedTick(const World& after, const InputFrame& its_input) : world(after), input(its_input) {}

    const World& world;
    const InputFrame& input;

    /// The world's, taken once however many ask.
    [[nodiscard]] std::uint64_t hash() const {
        if (!hash_) hash_ = world.hash();
        return *hash_;
    }

private:
    mutable std::optional<std::uint64_t> hash_;
};

/// Whoever follows a run: to record it, check it or play its sounds. An error ends the run.
class Watcher {
public:
    virtual ~Watcher() = default;

    /// These two are called once for each confirmed tick, in order.
    [[nodiscard]] virtual Expected<> before_tick(const World& /*world*/, const InputFrame& /*input*/) { return {}; }
    [[nodiscard]] virtual Expected<> after_tick(const ConfirmedTick& /*tick*/) { return {}; }
    /// The world on show has run a tick for the first time, predicted or not. A rollback does not call it again.
    virtual void on_shown(const World& /*world*/) {}
    /// A tick that has been shown has been run again with other input, and has left this world.
    virtual void on_rerun(const World& /*world*/) {}
    /// The confirmed world has been loaded, edited or turned back.
    virtual void on_jump(const World& /*world*/) {}
    /// The run is over. An error is the watcher's verdict on it.
    [[nodiscard]] virtual Expected<> finish(const World& /*world*/) { return {}; }
};

/// Where the requests of confirmed ticks go.
class RequestSink {
public:
    virtual ~RequestSink() = default;

    /// Carries out those of the last tick, and says whether that has put another state in the world.
    [[nodiscard]] virtual bool carry_out(World& confirmed) = 0;
};

}  // namespace rondo::detail
