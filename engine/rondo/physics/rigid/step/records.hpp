#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <rondo/physics/collision/proxy.hpp>
#include <rondo/physics/rigid/rigid_state.hpp>

#if defined(__GNUC__)
#define RONDO_IN_WORDS [[gnu::may_alias]]
#else
#define RONDO_IN_WORDS
#endif

// What the words of a `RigidState` hold. Saves hold them too, so a change of layout needs a new format.
namespace rondo::detail {

/// A body has a run of slots, one for each of its convex pieces, for as long as it is stepped. The first is its head,
/// and the others hold only their `offset`.
struct RONDO_IN_WORDS Slot {
    std::uint64_t digest = 0;  ///< Of the body while it is still, to see when the game changes it; 0 while it moves.
    BodyId id{};               ///< At the last step.
    std::uint32_t serial = 0;
    std::uint32_t offset = 0;   ///< From its head.
    std::uint32_t pieces = 0;   ///< 0 unless it is a head.
    std::uint32_t island = 0;   ///< While it sleeps, the first slot of those that wake with it.
    std::uint8_t firmness = 0;  ///< Says how many sub-steps its island takes: see `RigidIsland`.
    std::uint8_t asleep = 0;
    std::uint8_t bears = 0;     ///< Whether a resting contact may name it.
    std::uint8_t nameless = 0;  ///< Whether its body cannot hold a slot, and is known by its id.
};

/// A tile stands where a slot does, with this bit, its grid's rank among the grids, and its cell's number.
inline constexpr std::uint32_t tile_bit = 1U << 31;
inline constexpr int cell_bits = 26;
[[nodiscard]] constexpr bool is_tile(std::uint32_t piece) { return piece >= tile_bit; }
[[nodiscard]] constexpr std::uint32_t grid_of(std::uint32_t tile) { return (tile - tile_bit) >> cell_bits; }
[[nodiscard]] constexpr std::uint32_t cell_of(std::uint32_t tile) { return tile & ((1U << cell_bits) - 1); }

/// Two pieces that touch or may do so within the step.
struct RONDO_IN_WORDS RigidContact {
    enum Flag : std::uint16_t {
        touches = 1,  ///< In this tick.
        touched = 2,  ///< In the one before.
        solid = 4,
        hidden = 8,    ///< Arcade physics reports this pair.
        partial = 16,  ///< Its two things may have other contacts with each other.
    };

    std::uint32_t a;  ///< The lesser slot.
    std::uint32_t b;
    std::uint16_t flags;
    std::uint16_t speed;  ///< Of a blow, in pixels a second.
    float impulse;

    // As in `Patch`, with the point in the world.
    Vec2 normal;
    Vec2 point;
    std::array<float, 2> gaps;
    float span;
    float time;

    // The forces from which the next step starts.
    std::array<float, 2> pushes;
    float grip;
    float roll;

    [[nodiscard]] PairKey key() const { return PairKey{a} << 32 | b; }
    [[nodiscard]] float gap() const { return lesser(gaps[0], gaps[1]); }
};
static_assert(sizeof(Slot) == 40 && sizeof(RigidContact) == 64);

template <class Record>
[[nodiscard]] std::span<Record> records_in(auto& words) {
    return {reinterpret_cast<Record*>(words.data()), words.size() / (sizeof(Record) / 4)};
}

/// New ones are all zeros.
template <class Record>
std::span<Record> resize_records(std::vector<std::uint32_t>& words, std::size_t count) {
    words.resize(count * (sizeof(Record) / 4));
    return records_in<Record>(words);
}

/// Merges contacts that are in order into a list that is too.
void merge_contacts(std::span<const RigidContact> more, std::vector<std::uint32_t>& words);
/// A contact as a game sees it.
[[nodiscard]] BodyContact report_of(const RigidContact& contact, const RigidState& state);

}  // namespace rondo::detail
