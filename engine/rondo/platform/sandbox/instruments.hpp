#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <rondo/base/bytes.hpp>
#include <rondo/base/callback.hpp>

// What the compiler's instruments say of the game's code. cmake/RondoHunt.cmake has the flags; without them they are
// silent.
namespace rondo::platform {

/// How often each function and branch has been entered. They may be written to.
[[nodiscard]] std::span<std::uint64_t> region_counters();
/// Those counters, as the file that llvm-profdata reads.
[[nodiscard]] Bytes raw_profile();

/// How near the comparisons at each place in the code have come to being equal.
struct Comparisons {
    static constexpr std::size_t sites = 4096;
    static constexpr int equal = 63;  ///< The most `nearness`.

    std::array<std::uint8_t, sites> nearness{};  ///< From 1 up where it is `noted`, and otherwise 0.
    std::array<std::uint16_t, sites> noted{};
    std::size_t count = 0;   ///< Of `noted`.
    std::size_t events = 0;  ///< That it has worked on.
    /// If set, it is shown each text that has been compared with two others in a row, as a password is with guesses.
    const detail::Callback<std::string_view>* on_text = nullptr;
    std::array<std::array<std::uint32_t, 2>, sites> last_texts{};  ///< Their hashes.
};

/// Has the comparisons that follow noted there, or with null nowhere.
void note_comparisons(Comparisons* comparisons);

}  // namespace rondo::platform
