#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rondo/seat/virtual_input.hpp>

namespace rondo::detail {

/// One line of a script: `30 press fire`.
struct ScriptLine {
    /// These names are the format.
    enum class Verb : std::uint8_t {
        press,
        release,
        tap,
        axis,
        pointer,
        click,
        pointer_down,
        pointer_up,
        wheel,
        window,
        type,
        erase,
        key,
        device,
        unfocus,
        reload,
        seed,
        wait,
    };

    std::uint64_t tick = 0;
    Verb verb = Verb::wait;
    int player = 0;
    Vec2 value{};              ///< If it `has_value`.
    std::uint64_t number = 0;  ///< A key, a device or a seed.
    std::string text{};        ///< An action, or what is typed.

    /// Whether its verb takes two numbers.
    [[nodiscard]] bool has_value() const { return verb >= Verb::axis && verb <= Verb::window; }
    /// Does what it says with these hands. A window, a reload and a seed are left to whoever runs the game.
    void play(VirtualInput hands) const;
    /// As a script has it, without the line's end.
    [[nodiscard]] std::string to_text() const;

    bool operator==(const ScriptLine&) const = default;
};

/// Input as text, a line each. docs/command-line.md gives the format.
class InputScript {
public:
    static constexpr std::uint64_t max_size = std::uint64_t{16} << 20;

    /// Checks every line against the game's actions. `path` is only for messages.
    [[nodiscard]] static Expected<InputScript> parse(ByteView file, std::string_view path, const ActionMap& map);

    /// Does what the lines up to this tick say, each of them once. Its players count among `input.players()`.
    void play(std::uint64_t tick, VirtualInput input);
    /// Takes up a game that has run this many ticks. What the lines so far hold is held, and nothing is pressed anew.
    void resume(std::uint64_t ticks, InputLatch& latch, const ActionMap& map);

    /// In the order of their ticks.
    [[nodiscard]] const std::vector<ScriptLine>& lines() const { return lines_; }
    /// The seed that it asks for, if any.
    [[nodiscard]] std::optional<std::uint64_t> seed() const;
    /// Whether the game is to be saved and loaded before the lines of this tick are played.
    [[nodiscard]] bool reloads_at(std::uint64_t tick) const;
    /// The pixels of the window that the lines so far have asked for, if any.
    [[nodiscard]] std::optional<Vec2> window() const { return window_; }

private:
    std::vector<ScriptLine> lines_;
    std::size_t next_ = 0;
    std::optional<Vec2> window_;
};

}  // namespace rondo::detail
