#include <chrono>

#include <rondo/base/error.hpp>
#include <rondo/base/time/calendar_time.hpp>

namespace rondo {

CalendarTime CalendarTime::at(std::int64_t unix_time, int utc_offset) {
    const std::chrono::sys_seconds local{std::chrono::seconds(unix_time + utc_offset)};
    const auto midnight = std::chrono::floor<std::chrono::days>(local);
    const std::chrono::year_month_day date(midnight);
    const auto minutes = static_cast<int>((local - midnight).count() / 60);
    return {.unix_time = unix_time,
            .year = static_cast<int>(date.year()),
            .month = static_cast<int>(static_cast<unsigned>(date.month())),
            .day = static_cast<int>(static_cast<unsigned>(date.day())),
            .hour = minutes / 60,
            .minute = minutes % 60};
}

std::string CalendarTime::text() const {
    return year == 0 ? std::string() : format_text("{}-{:02}-{:02} {:02}:{:02}", year, month, day, hour, minute);
}

}  // namespace rondo
