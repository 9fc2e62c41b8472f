#pragma once

#include <atomic>
#include <span>
#include <vector>

#include <rondo/hunt/search/cell.hpp>
#include <rondo/platform/sandbox/instruments.hpp>

namespace rondo::detail::hunt {

/// Turns the compiler's counters and comparisons into cells.
class CodeWatch {
public:
    /// How many masks a watch needs.
    [[nodiscard]] static std::size_t sites() {
        return platform::region_counters().size() + platform::Comparisons::sites;
    }

    /// `seen` has a bit for each count that any job has had at each site. `totals` adds up this job's counters.
    CodeWatch(std::span<std::atomic<std::uint64_t>> seen, std::span<std::uint64_t> totals);

    /// Notes the comparisons from here to the next `take`. One that is as near as ever is a cell only `with_ties`.
    void watch_comparisons(bool with_ties, const Callback<std::string_view>* on_text);
    /// What `take` makes a cell of. Each has the ones before it.
    enum class Wanted : std::uint8_t {
        new_code,
        new_counts,
        best_counts,  ///< Those that equal a site's highest too, so that the archive can renew their states.
    };
    /// Adds cells for what has run since the last call.
    void take(Wanted wanted, std::vector<Cell>& cells);
    /// The comparisons that have been as near as ever, since this was last cleared.
    [[nodiscard]] std::vector<Cell>& ties() { return ties_; }
    /// Forgets the texts that have been compared.
    void forget_texts() { comparisons_.last_texts = {}; }
    /// Only adds what has run to the totals. A signal handler may call it.
    void pass_over();
    /// Changes by as much whenever `take` sees the same code run.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    /// How many have been noted since `watch_comparisons`, until `take`.
    [[nodiscard]] std::size_t comparisons() const { return comparisons_.events; }

private:
    void note_count(std::size_t site, std::uint64_t count, Wanted wanted, std::vector<Cell>& cells);
    void note_nearness(std::size_t site, int nearness, bool with_ties, std::vector<Cell>& cells);

    std::span<std::uint64_t> counters_ = platform::region_counters();
    std::span<std::atomic<std::uint64_t>> seen_;
    std::span<std::uint64_t> totals_;
    platform::Comparisons comparisons_;
    std::vector<Cell> ties_;
    bool watching_ = false;
    bool with_ties_ = false;
    std::uint64_t digest_ = 0;
};

}  // namespace rondo::detail::hunt
