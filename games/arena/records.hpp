#pragma once

#include "arena/tables.hpp"

// What Arena keeps from one run to the next.
namespace arena {

enum class Mode : std::uint8_t {
    demo,      ///< The bot, behind the title.
    campaign,  ///< The waves of the table, once.
    endless,   ///< Those, thicker, and then on and on.
};

/// How a game ended. It is also the request by which `main` hears of it.
struct Outcome {
    std::int64_t score = 0;
    int wave = 0;
    Mode mode = Mode::campaign;
    int players = 1;
    bool won = false;
    int kills = 0;
    Duration time{};
};

/// A line of the table of high scores.
struct HighScore {
    Outcome outcome;
    int slot = 0;  ///< Which file holds its recording.
    Playback film;
    std::string name{};
};

/// In profile.json.
struct Records {
    static constexpr auto shared_for = SharedFor::profile;
    static constexpr int places = 8;

    std::int64_t best_score = 0;   ///< Games that were left unfinished count too.
    std::vector<HighScore> table;  ///< The best first.
    std::string name = "Pilot";    ///< The last that was entered, which the next score gets.

    /// Enters a game in the table, with its recording, and gives its place from 1; or 0 if it is not good enough.
    int enter(Tick& t, const Outcome& outcome, const Playback& film);
};

/// The slot that holds the unfinished game. It is emptied only when a game has ended, and its score has been entered.
inline constexpr const char* suspended_slot = "suspended";

enum class Scaling : std::uint8_t { fill, bars, whole_pixels, stretch };

/// In settings.json, beside the volumes and bindings that the engine keeps there.
struct Comfort {
    static constexpr auto shared_for = SharedFor::settings;

    float shake = 1;
    float flash = 1;
    Scaling scaling = Scaling::fill;

    [[nodiscard]] ScaleMode scale_mode() const;
};

}  // namespace arena
