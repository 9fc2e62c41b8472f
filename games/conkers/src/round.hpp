#pragma once

#include "brawl.hpp"
#include "party.hpp"

namespace conkers {

/// A brawl for a point.
struct Round {
    std::vector<int> seats{};
    Brawl brawl{};
    std::optional<Timer> ending{};
    VoiceId buzz{};

    /// Deals the next stage to all who are in the party.
    [[nodiscard]] static Round next(Tick& t);

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// The winning blow again, slowly, above the score.
struct Replay {
    int winner = 0;
    Playback film{};
    bool popped = false;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// The end of a match.
struct Champion {
    int winner = 0;
    ParticleCloud confetti{};

    void load(Tick& t) const;
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace conkers
