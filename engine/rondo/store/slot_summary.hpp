#pragma once

#include <optional>
#include <string>

#include <rondo/replay/thumbnail.hpp>
#include <rondo/world/world.hpp>

// What follows the save in a slot's file, so that a list of slots needs no more of it. docs/formats.md has the layout.
namespace rondo::detail {

/// These names are the format.
struct SlotSummary {
    Phrase caption{};
    CalendarTime date{};
    Duration play_time{};
    Thumbnail thumbnail{};

    [[nodiscard]] SlotInfo info(std::string slot) const {
        return {std::move(slot), caption, date, play_time, !thumbnail.empty()};
    }
};

/// The bytes to put after a save.
[[nodiscard]] Expected<Bytes> write_summary(const SlotSummary& summary);
/// Reads all that follows a save. Nothing if that is damaged.
[[nodiscard]] std::optional<SlotSummary> read_summary(ByteView tail);
/// The summary in a slot's file, of which it touches only the header and the end. It is blank if there is none.
[[nodiscard]] SlotSummary summary_in(ByteView file);

}  // namespace rondo::detail
