#include <algorithm>
#include <mutex>

#include <rondo/hunt/search/search.hpp>

namespace rondo::detail::hunt {

bool Sightings::knows(const Symptom& symptom) const {
    const std::size_t count = keys_->count;
    return count == capacity || std::ranges::contains(std::span(keys_->all).first(count), symptom.key());
}

void Sightings::add(const Symptom& symptom, const Run& run, std::uint64_t suspect_from,
                    std::span<const FieldHistory> histories) {
    const std::scoped_lock lock(lock_);
    if (knows(symptom)) return;
    const std::size_t index = keys_->count;
    slots_[index].symptom = symptom;
    slots_[index].suspect_from = suspect_from;
    slots_[index].run.assign(run);
    std::ranges::copy(histories, &histories_[index * histories.size()]);
    keys_->all[index] = symptom.key();
    keys_->count = index + 1;
}

std::optional<Sighting> Sightings::take() {
    if (taken_ == keys_->count) return {};
    const std::size_t fields = histories_.size() / capacity;
    const std::span<const FieldHistory> histories = histories_.all().subspan(taken_ * fields, fields);
    const Slot& slot = slots_[taken_++];
    return Sighting{slot.symptom, slot.run.unpack(), slot.suspect_from, {histories.begin(), histories.end()}};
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
