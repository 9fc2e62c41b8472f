#include <algorithm>

#include <rondo/run/world_difference.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t fields_in_a_line = 3;

}  // namespace

Expected<Differences> diff_stored(const Expected<Blob>& a, const Expected<Blob>& b, std::size_t most) {
    const auto document_of = [](const Blob& stored) { return game_document(stored.bytes()); };
    const auto left = a.and_then(document_of);
    if (!left) return fail(left.error());
    return b.and_then(document_of).transform([&](const Document& right) { return diff_games(*left, right, most); });
}

std::string in_one_line(const Differences& found) {
    std::string line;
    const std::size_t shown = std::min(found.lines.size(), fields_in_a_line);
    for (std::size_t i = 0; i < shown; ++i) line += format_text("{}{}", i > 0 ? ", " : "", found.lines[i]);
    if (found.count > shown) line += format_text(" and {} more", found.count - shown);
    return line.empty() ? "in no field that is stored" : line;
}

Expected<> compare_twin(const ConfirmedTick& tick, const World& twin, std::string_view what, std::string_view remedy) {
    if (twin.hash() == tick.hash()) return {};
    const auto found = diff_stored(tick.world.store(), twin.store(), fields_in_a_line);
    return fail("not deterministic at tick {}: the game and {} differ: {}; {}", tick.world.ticks(), what,
                found ? in_one_line(*found) : found.error().message, remedy);
}

}  // namespace rondo::detail
