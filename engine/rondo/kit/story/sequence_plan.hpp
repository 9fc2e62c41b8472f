#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <rondo/base/time/time.hpp>

namespace rondo::detail {

/// The order of a sequence's steps and how far it has got: all of it that does not depend on their types.
class SequencePlan {
public:
    enum class Kind : std::uint8_t { step, in_order, together, branch };

    /// What a step's hooks say of it.
    struct Report {
        bool done = false;
        std::optional<Duration> length{};  ///< From `start`.
        bool asks = false;                 ///< From `start`: only the player can end it.
        bool passed = false;               ///< From `start_in_skip`: it is cosmetic, and was not started.
        std::optional<int> answer{};
    };
    enum class Hook : std::uint8_t { start, start_in_skip, update, finish };
    /// Calls a hook of the step with this index.
    struct Caller {
        Report (*call)(void* context, int step, Hook hook);
        void* context;
    };

    /// Adds a part inside those that are open, and returns its place. `step` is a step's index.
    int open(Kind kind, int step = -1);
    /// Ends the part that was opened at this place.
    void close(int place) { parts_[place].end = static_cast<int>(parts_.size()); }

    /// Plays one tick.
    void update(const Step& now, Caller caller);
    /// Goes to the end, or to a question, in the order that playing would have taken.
    void skip(const Step& now, Caller caller);

    [[nodiscard]] bool done() const { return parts_.empty() || parts_.front().phase == Phase::done; }
    /// The indices of the steps that have started and not finished.
    [[nodiscard]] std::vector<int> playing() const;
    /// Whether its parts make a tree, whose leaves are among this many steps.
    [[nodiscard]] bool fits(std::size_t steps) const;

    void reflect(auto& field) {
        field("parts", parts_);
        field("origin", origin_);
    }

private:
    enum class Phase : std::uint8_t { waiting, playing, done };

    // The tree is a list in which each part is followed by those inside it.
    struct Part {
        Kind kind = Kind::step;
        Phase phase = Phase::waiting;
        int step = -1;
        int end = 0;                    // the place after the last part inside it
        std::optional<Duration> due{};  // when a step with a length ends, from the origin
        std::uint32_t started = 0;      // `Step::count` of the tick
        bool asks = false;
        bool passed = false;  // a skip went by it, so that it only takes up its time
        std::optional<int> answer{};
    };
    struct Pass {
        Caller caller;
        Duration now;
        std::uint32_t tick;
        bool skipping;
    };

    bool advance(int place, const Pass& pass);
    bool advance_step(Part& part, const Pass& pass);
    bool advance_branch(int place, const Pass& pass);
    [[nodiscard]] Duration elapsed(const Clocks& now);

    std::vector<Part> parts_;
    Instant origin_{};  // a skip moves it back
};

}  // namespace rondo::detail
