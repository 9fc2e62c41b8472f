#pragma once

#include <cstdint>
#include <string>

namespace rondo {

/// A date and a time of day, as a player's clock showed them. The default one is unknown.
struct CalendarTime {
    std::int64_t unix_time = 0;  ///< Seconds since 1970 in UTC: the one to sort by.
    int year = 0;
    int month = 0;  ///< From 1, as the day is.
    int day = 0;
    int hour = 0;
    int minute = 0;

    /// Of a moment, on a clock that is this many seconds ahead of UTC.
    [[nodiscard]] static CalendarTime at(std::int64_t unix_time, int utc_offset = 0);
    /// As "2026-12-31 13:05"; empty if it is unknown.
    [[nodiscard]] std::string text() const;

    friend bool operator==(const CalendarTime&, const CalendarTime&) = default;
};

}  // namespace rondo
