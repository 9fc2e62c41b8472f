#include <algorithm>
#include <cmath>

#include <rondo/hunt/play/symptom.hpp>
#include <rondo/hunt/search/field_history.hpp>

namespace rondo::detail::hunt {
namespace {

double apart(const Reading& a, const Reading& b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

}  // namespace

// An enemy that chases the player is swayed too, but by little beside how far it goes anyway.
void FieldHistory::Probes::note(const Reading& start, const Reading& one, const Reading& other, bool by_distance,
                                int weight) {
    if (start.count == 0 || one.count == 0 || other.count == 0) return;
    if (one.digest == start.digest && other.digest == start.digest) return;
    moved += weight;
    const bool differ = by_distance ? 4 * apart(one, other) > std::max(apart(start, one), apart(start, other))
                                    : one.digest != other.digest;
    if (differ) swayed += weight;
}

// It seldom writes, so that the jobs do not fight over the cache's lines.
void FieldHistory::note_value(const Reading& reading) {
    const std::uint64_t bit = std::uint64_t{1} << (fold(0, reading.digest) & 63);
    if (values == 0 || reading.x < lowest) lowest = reading.x;
    if (values == 0 || reading.x > highest) highest = reading.x;
    if ((values & bit) == 0) values |= bit;
}

void FieldHistory::note(const FieldTable::Field& field, const Reading& before, const Reading& now,
                        std::uint32_t elapsed, bool could_glide) {
    constexpr std::uint32_t long_memory = 1 << 22;
    const bool changed = now.digest != before.digest;
    ticks += elapsed;
    looks += 1;
    away += before.digest != initial ? elapsed : 0;
    chances += could_glide ? 1 : 0;
    if (ticks > long_memory) {
        for (std::uint32_t* count : {&ticks, &looks, &changes, &rises, &chances, &glides, &away, &returns}) *count /= 2;
    }
    if (fast && 250 * changes < ticks) fast = false;
    if (!changed) return;
    changes += 1;
    rises += now.x > before.x ? 1 : 0;
    returns += now.digest == initial ? 1 : 0;
    glides += could_glide ? 1 : 0;
    if (changes >= 16 && 100 * changes > ticks) fast = true;

    // It follows the 70th percentile, which neither a teleport nor a long skid moves far.
    const double gap = apart(before, now);
    const bool is_measure = field.kind == FieldTable::Field::Kind::real || field.kind == FieldTable::Field::Kind::point;
    if (!is_measure || before.count == 0 || !(gap > 0 && gap < 1e30)) return;
    const auto level = static_cast<float>(std::log2(gap));
    const float pace = std::max(4 / std::sqrt(static_cast<float>(changes)), 0.03f);
    stride =
        changes == 1 ? level : stride + (level > stride ? 0.7f : -0.3f) * std::min(pace, 4 * std::abs(level - stride));
    const float wanted = field.integer && stride < 1.5f ? 0 : stride + 0.3f;
    if (changes == 1 || std::abs(wanted - static_cast<float>(grain)) > 0.9f)
        grain = static_cast<int>(std::lround(wanted));
}

}  // namespace rondo::detail::hunt
