#pragma once

#include <rondo/hunt/play/playthrough.hpp>
#include <rondo/hunt/search/controls.hpp>

namespace rondo::detail::hunt {

/// Makes up input as a person might give it. Each run works only some of the controls, at a tempo of its own, and
/// holds or taps each of them. Input that changed on every tick would get nowhere.
class RandomPlayer {
public:
    /// Borrows both.
    RandomPlayer(const Controls& controls, Rng& rng) : controls_(controls), rng_(rng) {}

    /// Begins a run, and says how many ticks would suit it.
    [[nodiscard]] std::uint64_t begin(const Playthrough& play, std::size_t scene);
    /// Chooses the controls anew, for the scene that is now on top.
    void take_up(const Playthrough& play, std::size_t scene);
    /// Forgets all that it has seen and chosen.
    void forget() {
        diagonals_ = 0;
        sights_.clear();
    }
    /// Whether it would like to be shown the screen, to have something to point at.
    [[nodiscard]] bool wants_to_see() const { return wants_to_see_; }
    void see(const DrawList& screen);
    /// Adds the lines of the game's next tick.
    void add_lines(const Playthrough& play, Lines& lines);

    /// Lines that let go of all that is held.
    [[nodiscard]] static Lines letting_go(const Playthrough& play);
    /// Adds lines that work one control for a moment.
    void add_probe(const Playthrough& play, std::size_t control, Lines& lines);
    /// Makes a small change to lines that follow the game's tick and end by `last_tick`.
    void vary(const Playthrough& play, std::uint64_t last_tick, Lines& lines);

private:
    struct Finger {
        const ScriptLine* control = nullptr;
        std::uint64_t due = 0;
        float tempo = 1;     // the mean of the ticks between its moves
        bool holds = false;  // or else it taps, or flicks a stick
    };

    [[nodiscard]] std::uint64_t pause(float tempo);
    [[nodiscard]] Vec2 any_direction();
    [[nodiscard]] Vec2 any_point(const Playthrough& play);
    /// The control's line for the next tick, with something chosen for each of its numbers.
    [[nodiscard]] ScriptLine any_use(const Playthrough& play, const ScriptLine& control);
    void move(const Playthrough& play, Finger& finger, Lines& lines);
    void type(std::uint64_t tick, int player, Lines& lines);

    const Controls& controls_;
    Rng& rng_;
    float tempo_ = 1;
    float diagonals_ = 0;  // the share of directions that are not straight
    std::vector<Finger> fingers_;
    Lines first_lines_;
    std::uint64_t typing_due_ = 0;
    bool wants_to_see_ = false;
    std::vector<Vec2> sights_;
};

/// The eight directions of a d-pad, the straight ones first.
inline constexpr std::array<Vec2, 8> dpad_directions{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

}  // namespace rondo::detail::hunt
