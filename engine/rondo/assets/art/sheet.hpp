#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/math/rect.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/pak/pak.hpp>

// What is known of an animated picture besides its pixels, which are ordinary sprites. docs/formats.md has the layout.
namespace rondo::detail {

/// What `encode_sheet` gives.
inline constexpr PakKind sheet_kind = pak_kind("SHET");
inline constexpr std::size_t max_sheet_frames = 65'535;

/// The name of the sprite that is a sheet's frame, or a bitmap font's page: "hero#3".
[[nodiscard]] inline std::string part_name(std::string_view whole, std::size_t number) {
    return format_text("{}#{}", whole, number);
}

[[nodiscard]] constexpr bool is_frame_length(Duration length) { return length >= 1_ms && length <= 3600_s; }

/// Numbered as Aseprite stores them.
enum class PlayOrder : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A run of frames with a name.
struct SheetTag {
    std::string name{};
    int first = 0;
    int last = 0;
    PlayOrder order = PlayOrder::forward;
    int plays = 0;  ///< 0 is for ever. Each way of a ping-pong counts as one.
};

/// A slice as it is from one frame on.
struct SliceKey {
    int frame = 0;
    Rect bounds{};                ///< Empty while it is hidden.
    Rect center{};                ///< From the corner of `bounds`; empty if it has none.
    std::optional<Vec2> pivot{};  ///< From the corner of `bounds`.
};

struct SheetSlice {
    std::string name{};
    std::string text{};
    std::vector<SliceKey> keys{};  ///< In order of their frames.
};

struct Sheet {
    Vec2i size{};
    std::vector<Duration> lengths{};  ///< Of each frame.
    std::vector<SheetTag> tags{};
    std::vector<SheetSlice> slices{};
};

/// A pak's sheet, with the hashes that it is looked up by.
struct LoadedSheet : Sheet {
    std::uint64_t hash = 0;
    std::string_view name{};
    std::vector<std::uint64_t> frame_hashes{};
    std::vector<std::uint64_t> tag_hashes{};
    std::vector<std::uint64_t> slice_hashes{};
};

[[nodiscard]] Bytes encode_sheet(const Sheet& sheet);
/// Reads and checks a pak's sheets, in order of their hashes.
[[nodiscard]] Expected<> read_sheets(const Pak& pak, std::vector<LoadedSheet>& sheets);

}  // namespace rondo::detail
