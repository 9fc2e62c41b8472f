#include <rondo/scene/slot_requests.hpp>

namespace rondo {

std::string SlotInfo::play_time_text() const {
    const std::int64_t whole = play_time.flicks / Duration::per_second;
    return format_text("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace rondo
