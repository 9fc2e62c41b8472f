#pragma once

#include <optional>
#include <string>
#include <vector>

#include <rondo/world/world.hpp>

namespace rondo::detail {

/// What a recording says of the run as a whole. These names are the format.
struct RecordingHeader {
    std::string title{};
    std::uint64_t build = 0;   ///< The checksum of the program; 0 if it is not known.
    std::uint64_t assets = 0;  ///< The identity of its pak.
    int tick_rate = 60;
    std::vector<std::string> actions{};  ///< In the order of their bits.
    std::vector<std::string> axes{};
    GameStart start{};
    Blob input_schema{};
    Blob state_schema{};    ///< Of what its hashes read; see tick_hash.hpp. 0.1.0 wrote none.
    std::string release{};  ///< Of Rondo. 0.1.0 wrote none.

    /// Whether the engine that made it has this one's version.
    [[nodiscard]] bool is_of_this_release() const;
};

/// The input of up to two seconds of ticks.
struct TickStretch {
    static constexpr std::uint32_t most_ticks = 120;

    std::uint32_t ticks = 0;
    Bytes inputs{};
    std::vector<std::uint32_t> hashes{};  ///< One after each tick; see tick_hash.hpp. There may be fewer, or none.
};

/// A keyframe, and the ticks from there to the next.
struct Segment {
    std::uint64_t tick = 0;
    bool jump = false;  ///< Whether the state did not follow from the ticks before: a load, or an edit.
    Blob state{};       ///< Empty if it was too large to keep.
    std::vector<TickStretch> stretches{};  ///< All but the last are full.

    [[nodiscard]] std::uint64_t end() const {
        return stretches.empty() ? tick
                                 : tick + (stretches.size() - 1) * TickStretch::most_ticks + stretches.back().ticks;
    }
    /// About the memory that it takes.
    [[nodiscard]] std::size_t size() const;
};

/// A run: where it began, the input and hash of each tick, and keyframes to seek to.
struct Recording {
    RecordingHeader header{};
    std::vector<Segment> segments{};  ///< At least one. Each begins where the one before it ends.
    std::uint64_t dropped = 0;        ///< How many came before those.
    bool whole = true;                ///< False if its file has no end, since the game crashed or the file was cut.

    /// Those whose keyframes may have come in the last tick. A load leaves two: of the game that it ends, and of the
    /// next.
    [[nodiscard]] std::span<const Segment> newest_segments() const {
        return std::span(segments).last(segments.size() < 2 ? segments.size() : 2);
    }
    [[nodiscard]] std::uint64_t first_tick() const { return segments.front().tick; }
    [[nodiscard]] std::uint64_t last_tick() const { return segments.back().end(); }
    /// Whether it begins with the first scene's `load`, and not with a stored state.
    [[nodiscard]] bool starts_fresh() const { return first_tick() == 0 && !segments.front().jump; }
    /// The place of the last segment that begins at or before a tick, or else of the first.
    [[nodiscard]] std::size_t segment_at(std::uint64_t tick) const;
    /// The hash after a tick, if it has that.
    [[nodiscard]] std::optional<std::uint32_t> hash_after(std::uint64_t tick) const;

    /// The segment whose keyframe is what a tick left, if there is one.
    [[nodiscard]] const Segment* keyframe_after(std::uint64_t tick) const;

    /// Forgets what came after a tick.
    void cut_after(std::uint64_t tick);
    /// From the keyframe at or before one tick to that at or after another. `present` is the game that is being
    /// recorded, which gives the last keyframe if there is none yet.
    [[nodiscard]] Recording part(std::uint64_t first, std::uint64_t last, const World& present) const;
};

/// The header of a run of this game, without its title and build.
[[nodiscard]] RecordingHeader header_for(const World& game, GameStart start);

}  // namespace rondo::detail
