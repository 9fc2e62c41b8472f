#include <algorithm>
#include <bit>
#include <utility>

#include <rondo/hunt/search/code_watch.hpp>

namespace rondo::detail::hunt {

CodeWatch::CodeWatch(std::span<std::atomic<std::uint64_t>> seen, std::span<std::uint64_t> totals)
    : seen_(seen), totals_(totals) {
    std::ranges::fill(counters_, 0);  // the supervisor has what `main` did
}

void CodeWatch::watch_comparisons(bool with_ties, const Callback<std::string_view>* on_text) {
    with_ties_ = with_ties;
    comparisons_.on_text = on_text;
    watching_ = true;
    platform::note_comparisons(&comparisons_);
}

void CodeWatch::note_count(std::size_t site, std::uint64_t count, Wanted wanted, std::vector<Cell>& cells) {
    const std::uint64_t before = seen_[site].load(std::memory_order_relaxed);
    const std::uint64_t bit = std::uint64_t{1} << count;
    const bool is_new = before == 0 || (wanted >= Wanted::new_counts && (before & bit) == 0);
    if (!is_new && (wanted < Wanted::best_counts || bit == before || bit != std::bit_floor(before))) return;
    if (is_new) seen_[site] |= bit;
    cells.push_back(before == 0 ? Cell{Novelty::code, 1, 0, site} : Cell{Novelty::count, site, 0, count});
}

// Most comparisons always come as near as they ever have, and so have no slope to climb.
void CodeWatch::note_nearness(std::size_t site, int nearness, bool with_ties, std::vector<Cell>& cells) {
    const std::uint64_t before = seen_[site].load(std::memory_order_relaxed);
    const std::uint64_t bit = std::uint64_t{1} << nearness;
    if ((before & bit) == 0) seen_[site] |= bit;
    // A loop that the compiler has unrolled is a site for each element, and these come equal one after another.
    if (before == 0 && nearness == 1) cells.push_back({Novelty::near, 0, site});
    const int levels = std::popcount(before | bit);
    if (bit < std::bit_floor(before) || levels < 2 || nearness == platform::Comparisons::equal) return;
    const Cell cell{Novelty::near, site, static_cast<std::uint64_t>(nearness)};
    if (levels >= 3 && (bit > before || with_ties)) cells.push_back(cell);
    if (!std::ranges::contains(ties_, site, &Cell::group)) ties_.push_back(cell);
}

void CodeWatch::take(Wanted wanted, std::vector<Cell>& cells) {
    constexpr std::uint64_t exact = 32;  // beyond it, only a doubling is new
    if (std::exchange(watching_, false)) {
        platform::note_comparisons(nullptr);
        for (const std::size_t site : std::span(comparisons_.noted).first(std::exchange(comparisons_.count, 0)))
            note_nearness(counters_.size() + site, std::exchange(comparisons_.nearness[site], 0), with_ties_, cells);
        comparisons_.events = 0;
    }
    for (std::size_t site = 0; site < counters_.size(); ++site) {
        if (counters_[site] == 0) continue;
        const std::uint64_t count = std::exchange(counters_[site], 0);
        totals_[site] += count;
        digest_ += count * (site * site + 1);
        note_count(site, count <= exact ? count : std::min<std::uint64_t>(exact + std::bit_width(count / exact), 63),
                   wanted, cells);
    }
}

void CodeWatch::pass_over() {
    for (std::size_t site = 0; site < counters_.size(); ++site) {
        if (counters_[site] != 0) totals_[site] += std::exchange(counters_[site], 0);
    }
}

}  // namespace rondo::detail::hunt
