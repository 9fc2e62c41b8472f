#pragma once

#include <deque>

#include <rondo/net/protocol/ruling.hpp>

namespace rondo::detail {

/// What one seat knows of a match's input: the ticks that it has confirmed lately, and what has come of those ahead.
class TickLog {
public:
    /// A tick that is not yet confirmed here.
    struct Open {
        TickRecord heard{};                 ///< The controls that have come, and the ruling that was announced.
        std::optional<bool> ruled{};        ///< Whether there is such a ruling, once the host's own controls have said.
        bool as_announced = false;          ///< The host has confirmed it, and amended nothing.
        std::optional<TickRecord> final{};  ///< The host has sent it in full.
        std::optional<std::uint32_t> hash{};
    };

    /// The likeliest input of the ticks after the confirmed one.
    struct Forecast {
        std::vector<InputFrame> frames{};
        int sure = 0;                   ///< For how many of them, from the first, all has come.
        std::vector<SeatId> awaited{};  ///< Whose controls the one after those lacks.
        std::vector<SeatId> members{};  ///< After the last.
    };

    /// It remembers this many confirmed ticks.
    explicit TickLog(std::size_t memory) : memory_(memory) {}

    /// Goes on from a world that has come from elsewhere.
    void begin_at(TickNumber tick, Lineup lineup);
    /// Forgets what the host has said of open ticks, since another has taken its place.
    void forget_host();
    /// Forgets all seats' controls for the ticks after this one.
    void forget_controls(TickNumber last_kept);

    [[nodiscard]] TickNumber confirmed() const { return confirmed_; }
    [[nodiscard]] const Lineup& lineup() const { return lineup_; }

    /// One after `confirmed`.
    [[nodiscard]] Open& open(TickNumber tick) { return open_[tick]; }
    [[nodiscard]] std::size_t open_ticks() const { return open_.size(); }
    /// Notes a seat's controls for such a tick, unless it has given some already.
    void hear(TickNumber tick, SeatId seat, const Controls& controls);
    [[nodiscard]] bool has_controls(TickNumber tick, SeatId seat) const;
    [[nodiscard]] Forecast forecast(std::size_t ticks) const;

    /// The next tick with this ruling, if each member's controls have come.
    [[nodiscard]] std::optional<TickRecord> complete(std::shared_ptr<const Ruling> ruling) const;
    /// The next tick as the host has confirmed it, if all of that is here.
    [[nodiscard]] std::optional<TickRecord> next_confirmed() const;
    /// Confirms the next tick, and gives its input.
    [[nodiscard]] InputFrame confirm(TickRecord record);
    /// Notes the hash that it has left.
    void note_hash(std::uint32_t hash) { past_.back().hash = hash; }
    /// Adds the game that the host has loaded at its end.
    void note_load(Blob world);

    /// A confirmed tick, or null if that is forgotten.
    [[nodiscard]] const TickRecord* record(TickNumber tick) const;
    [[nodiscard]] std::optional<std::uint32_t> hash(TickNumber tick) const;
    /// Whether a seat that has confirmed this tick under this host has the same past, and can be given the rest.
    [[nodiscard]] bool continues(TickNumber tick, Term term) const;

private:
    struct Past {
        TickRecord record;
        Term term;
        std::optional<std::uint32_t> hash{};
    };

    [[nodiscard]] const Past* past(TickNumber tick) const;
    void forget_oldest();

    std::size_t memory_;
    TickNumber confirmed_ = 0;
    Lineup lineup_;
    std::map<TickNumber, Open> open_;
    std::deque<Past> past_;
    Term term_before_past_;
    std::size_t loaded_bytes_ = 0;  // of the worlds in `past_`
};

}  // namespace rondo::detail
