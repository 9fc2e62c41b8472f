#pragma once

#include <optional>

#include <rondo/hunt/play/run.hpp>

// The edits that may leave a run failing and make it shorter. Each gives nothing where it does not apply.
namespace rondo::detail::hunt {

/// Drops the lines that do nothing, such as a press of what is held.
void drop_idle_lines(Run& run);

/// Without every line of the control that the line at `index` is the first to work.
[[nodiscard]] std::optional<Run> without_control(const Run& run, std::size_t index);

/// What becomes of the time that removed lines took, and of what they held.
enum class Cut : std::uint8_t {
    lines_alone,  ///< The later lines stay at their ticks.
    with_time,    ///< They come that much sooner.
    but_holds,    ///< Likewise, and the controls are left as the removed lines would have left them.
};
inline constexpr std::size_t cuts = 3;
/// Without `count` lines from `index` on.
[[nodiscard]] std::optional<Run> without_lines(const Run& run, std::size_t index, std::size_t count, Cut cut);

/// With the lines from `index` on, and the end, so many ticks later or sooner.
[[nodiscard]] std::optional<Run> shifted(Run run, std::size_t index, std::int64_t ticks);
/// The ticks from the line before, or from the start. An `index` past the last line stands for the end.
[[nodiscard]] std::int64_t gap_before(const Run& run, std::size_t index);

/// With the line at `index`, and the next of its control, as one: a `tap` for a press and a release, say.
[[nodiscard]] std::optional<Run> merged(const Run& run, std::size_t index, bool at_later_tick);

/// With the line at `index` in a tick of its own before the earlier one at `to`. It applies to
/// the first of a stretch of one control's lines.
[[nodiscard]] std::optional<Run> moved_sooner(const Run& run, std::size_t index, std::size_t to);

inline constexpr std::size_t plainer_forms = 4;
/// With the line at `index` in a plainer form, such as a straight direction or a shorter text.
[[nodiscard]] std::optional<Run> plainer(const Run& run, std::size_t index, std::size_t form);

}  // namespace rondo::detail::hunt
