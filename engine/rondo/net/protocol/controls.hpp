#pragma once

#include <rondo/frame/input/input.hpp>

// What a seat's players do with their hands in one tick, as it travels.
namespace rondo::detail {

/// Of the run, as `World::ticks` counts.
using TickNumber = std::uint64_t;

/// One seat's input for one tick: a frame for each of its players.
using Controls = std::vector<PlayerFrame>;

/// The most bytes of text that one player types, or composes, in a tick. A longer paste takes several ticks.
inline constexpr std::size_t max_typed = 40;

/// Appends a frame as its difference from the one before: one byte if nothing has changed, and six for two sticks.
/// It must be `sendable`.
void write_frame(ByteWriter& out, const PlayerFrame& before, const PlayerFrame& frame);
/// Turns the frame before into the next. False if that is malformed, or is what no device could give.
[[nodiscard]] bool read_frame(ByteReader& in, PlayerFrame& frame);

/// The frame just as other seats will read it. Typing that does not fit waits in `unsent` for the next.
[[nodiscard]] PlayerFrame sendable(PlayerFrame frame, std::string& unsent);

/// A signed number as a varint, of one byte from -64 to 63.
void put_signed(ByteWriter& out, std::int64_t value);
[[nodiscard]] std::int64_t get_signed(ByteReader& in);

}  // namespace rondo::detail
