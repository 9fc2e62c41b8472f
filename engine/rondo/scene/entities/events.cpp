#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/scene/entities/events.hpp>

namespace rondo::detail {

EventId EventSchedule::add(Instant due) {
    entries_.push_back({due, ++sent_});
    return {sent_};
}

std::optional<std::size_t> EventSchedule::find(EventId id) const {
    const auto found = std::ranges::lower_bound(entries_, id.serial, {}, &Entry::serial);
    if (found == entries_.end() || found->serial != id.serial || !found->waiting) return {};
    return found - entries_.begin();
}

std::vector<EventId> EventSchedule::due(const Clocks& now) const {
    std::vector<std::pair<std::int64_t, std::uint32_t>> order;
    for (const Entry& entry : entries_) {
        const Duration late = now.since(entry.due);
        if (entry.waiting && late >= Duration{}) order.emplace_back(-late.flicks, entry.serial);
    }
    compact_sort(order);
    std::vector<EventId> ids;
    ids.reserve(order.size());
    for (const auto& [earliness, serial] : order) ids.push_back({serial});
    return ids;
}

void EventSchedule::compact() {
    std::erase_if(entries_, [](const Entry& entry) { return !entry.waiting; });
}

}  // namespace rondo::detail
