#include <algorithm>
#include <bit>
#include <utility>

#include <rondo/hunt/search/code_watch.hpp>

namespace rondo::detail::hunt {

CodeWatch::CodeWatch(std::span<std::atomic<std::uint64_t>> seen, std::span<std::uint64_t> totals)
    : seen_(seen), totals_(totals) {
    std::ranges::fill(counters_, 0);  // the supervisor has what `main` did
}

void CodeWatch::watch_comparisons(const Callback<std::string_view>* on_text) {
    comparisons_.on_text = on_text;
    watching_ = true;
    platform::note_comparisons(&comparisons_);
}

void CodeWatch::note(std::size_t site, std::uint64_t count, bool counts, std::vector<Cell>& cells) {
    const std::uint64_t before = seen_[site].load(std::memory_order_relaxed);
    const std::uint64_t bit = std::uint64_t{1} << count;
    const bool is_new_code = before == 0 && site < counters_.size();
    if (!is_new_code && (!counts || (before & bit) != 0)) return;
    seen_[site] |= bit;
    cells.push_back(is_new_code ? Cell{Novelty::code, 1, 0, site} : Cell{Novelty::count, site, 0, count});
}

void CodeWatch::take(bool counts, std::vector<Cell>& cells) {
    constexpr std::uint64_t exact = 32;  // beyond it, only a doubling is new
    if (std::exchange(watching_, false)) {
        platform::note_comparisons(nullptr);
        for (const std::size_t site : std::span(comparisons_.noted).first(std::exchange(comparisons_.count, 0)))
            note(counters_.size() + site, std::exchange(comparisons_.nearness[site], 0), counts, cells);
        usual_events_ += (static_cast<float>(std::exchange(comparisons_.events, 0)) - usual_events_) / 64;
    }
    for (std::size_t site = 0; site < counters_.size(); ++site) {
        if (counters_[site] == 0) continue;
        const std::uint64_t count = std::exchange(counters_[site], 0);
        totals_[site] += count;
        note(site, count <= exact ? count : std::min<std::uint64_t>(exact + std::bit_width(count / exact), 63), counts,
             cells);
    }
}

void CodeWatch::pass_over() {
    for (std::size_t site = 0; site < counters_.size(); ++site) {
        if (counters_[site] != 0) totals_[site] += std::exchange(counters_[site], 0);
    }
}

}  // namespace rondo::detail::hunt
