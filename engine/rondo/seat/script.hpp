#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/seat/virtual_input.hpp>

namespace rondo::detail {

/// Input as text, a line each: `30 press fire`. docs/command-line.md gives the format.
class InputScript {
public:
    static constexpr std::uint64_t max_size = std::uint64_t{16} << 20;

    /// Checks every line against the game's actions. `path` is only for messages.
    [[nodiscard]] static Expected<InputScript> parse(ByteView file, std::string_view path, const ActionMap& map);

    /// Does what the lines up to this tick say, each of them once. Its players count among `input.players()`.
    void play(std::uint64_t tick, VirtualInput input);
    /// Takes up a game that has run this many ticks. What the lines so far hold is held, and nothing is pressed anew.
    void resume(std::uint64_t ticks, InputLatch& latch, const ActionMap& map);

private:
    enum class Verb : std::uint8_t { press, release, tap, axis, pointer, click, wheel, type, device };

    struct Line {
        std::uint64_t tick = 0;
        Verb verb = Verb::press;
        int player = 0;
        Vec2 value{};
        InputDevice device{};
        std::string text{};  // an action, or what is typed
    };

    [[nodiscard]] static Expected<Line> parse_line(std::string_view rest, const ActionMap& map);

    std::vector<Line> lines_;
    std::size_t next_ = 0;
};

}  // namespace rondo::detail
