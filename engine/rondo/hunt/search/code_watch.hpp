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

    /// Notes the comparisons from here to the next `take`. With `on_text`, it is shown the texts among them.
    void watch_comparisons(const Callback<std::string_view>* on_text);
    /// Adds a cell for each count, since the last call, that is new for its site. Without `counts`, only for new code.
    void take(bool counts, std::vector<Cell>& cells);
    /// Only adds what has run to the totals. A signal handler may call it.
    void pass_over();
    /// Whether the game compares so little that it costs nothing to watch every tick.
    [[nodiscard]] bool compares_little() const { return usual_events_ < 100; }

private:
    void note(std::size_t site, std::uint64_t count, bool counts, std::vector<Cell>& cells);

    std::span<std::uint64_t> counters_ = platform::region_counters();
    std::span<std::atomic<std::uint64_t>> seen_;
    std::span<std::uint64_t> totals_;
    platform::Comparisons comparisons_;
    bool watching_ = false;
    float usual_events_ = 0;
};

}  // namespace rondo::detail::hunt
