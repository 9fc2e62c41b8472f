#include <algorithm>
#include <mutex>

#include <rondo/hunt/search/search.hpp>

namespace rondo::detail::hunt {

bool Sightings::knows(const Symptom& symptom) const {
    const std::uint64_t key = symptom.key();
    return queue_->keys[key % queue_->keys.size()] == key;
}

void Sightings::add(const Symptom& symptom, const Run& run, std::uint64_t suspect_from,
                    std::span<const FieldHistory> histories) {
    const std::scoped_lock lock(lock_);
    const std::size_t room = symptom.kind == FaultKind::reached ? capacity : capacity - 1;
    if (knows(symptom) || queue_->added - queue_->taken >= room) return;
    const std::size_t index = queue_->added % capacity;
    slots_[index].symptom = symptom;
    slots_[index].suspect_from = suspect_from;
    slots_[index].run.assign(run);
    std::ranges::copy(histories, &histories_[index * histories.size()]);
    queue_->keys[symptom.key() % queue_->keys.size()] = symptom.key();
    queue_->added += 1;
}

std::optional<Sighting> Sightings::take() {
    if (queue_->taken == queue_->added) return {};
    const std::size_t index = queue_->taken % capacity;
    const std::size_t fields = histories_.size() / capacity;
    const std::span<const FieldHistory> histories = histories_.all().subspan(index * fields, fields);
    const Slot& slot = slots_[index];
    Sighting sighting{slot.symptom, slot.run.unpack(), slot.suspect_from, {histories.begin(), histories.end()}};
    queue_->taken += 1;
    return sighting;
}

std::uint64_t Search::ticks() const {
    std::uint64_t ticks = 0;
    for (const JobState& job : jobs.all()) ticks += job.ticks;
    return ticks;
}

std::vector<std::uint64_t> Search::total_counters() const {
    std::vector<std::uint64_t> totals(counters.size() / jobs.size());
    for (std::size_t index = 0; index < counters.size(); ++index) totals[index % totals.size()] += counters[index];
    return totals;
}

}  // namespace rondo::detail::hunt
