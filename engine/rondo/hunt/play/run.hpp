#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <rondo/seat/script.hpp>

namespace rondo::detail::hunt {

using Verb = ScriptLine::Verb;
/// In the order of their ticks.
using Lines = std::vector<ScriptLine>;

/// Where a run begins.
struct Start {
    std::uint64_t seed = 0;
    std::uint32_t save = 0;  ///< Which of the hunt's saves, from 1; 0 for the game's own beginning.
    std::uint64_t tick = 0;  ///< Of that save.

    bool operator==(const Start&) const = default;
};

/// A way through a game. Each of its lines is for a tick after the start's.
struct Run {
    Start start{};
    Lines lines{};
    std::uint64_t last_tick = 0;

    /// Drops the lines after this tick, and makes it the last.
    void end_at(std::uint64_t tick);
};

/// How long `--play` goes on after a script's last line.
inline constexpr std::uint64_t ticks_after_script = 600;

/// A run as a script's text. It says what differs from a plain `--play`: a seed, or a long wait at the end.
[[nodiscard]] std::string script_text(const Run& run);
/// Reads a script that follows `start`. The run ends with its last line.
[[nodiscard]] Expected<Run> read_run(const std::string& path, const ActionMap& actions, Start start);

/// Adds a line to a few bytes that can lie in shared memory.
void pack_line(const ScriptLine& line, ByteWriter& packed);
/// Adds such lines to others.
void unpack_lines(ByteView packed, Lines& lines);

/// A run that can lie in shared memory.
struct PackedRun {
    Start start;
    std::uint64_t last_tick;
    std::size_t size;
    std::array<std::byte, std::size_t{4} << 20> lines;

    void assign(const Run& run);
    /// Adds a line, if there is room.
    void add(const ScriptLine& line);
    [[nodiscard]] ByteView bytes() const { return {lines.data(), size}; }
    [[nodiscard]] Run unpack() const;
};

/// Whether two lines work one button, axis or other thing of one player's.
[[nodiscard]] bool same_control(const ScriptLine& a, const ScriptLine& b);

/// What the lines so far have left held.
class Held {
public:
    /// Takes a line in, and says whether it does anything.
    bool follow(const ScriptLine& line);
    /// The line that holds the same control as this one, or null.
    [[nodiscard]] const ScriptLine* find(const ScriptLine& like) const;
    /// A `press`, an `axis` or a `pointer_down` for each.
    [[nodiscard]] const Lines& lines() const { return lines_; }
    /// The line that lets one of those go.
    [[nodiscard]] static ScriptLine letting_go(ScriptLine held, std::uint64_t tick);

private:
    Lines lines_;
};

}  // namespace rondo::detail::hunt
