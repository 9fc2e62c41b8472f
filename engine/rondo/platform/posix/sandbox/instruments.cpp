#include <algorithm>
#include <bit>
#include <utility>

#include <rondo/base/name.hpp>
#include <rondo/platform/sandbox/instruments.hpp>

// NOLINTBEGIN(readability-identifier-naming,cppcoreguidelines-avoid-non-const-global-variables): Clang's names
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreserved-identifier"
#endif
extern "C" {
[[gnu::weak]] char* __llvm_profile_begin_counters();
[[gnu::weak]] char* __llvm_profile_end_counters();
[[gnu::weak]] std::uint64_t __llvm_profile_get_size_for_buffer();
[[gnu::weak]] int __llvm_profile_write_buffer(char* buffer);
int __llvm_profile_runtime = 0;  // with this defined, no profile is left in the working folder at exit
}

namespace rondo::platform {
namespace {

constinit Comparisons* noted_comparisons = nullptr;
// NOLINTEND(readability-identifier-naming,cppcoreguidelines-avoid-non-const-global-variables)

enum class Measure : std::uint8_t { equals, digits, bytes };

std::uint16_t site_of(std::uintptr_t place, Measure measure) {
    return static_cast<std::uint16_t>(((place * 4 + std::to_underlying(measure)) * 0x9E3779B97F4A7C15U >> 40) %
                                      Comparisons::sites);
}

// The same in each run of the program.
std::uintptr_t place_of(const void* caller) {
    return reinterpret_cast<std::uintptr_t>(caller) - reinterpret_cast<std::uintptr_t>(&note_comparisons);
}

void raise_nearness(std::uint16_t site, int to) {
    Comparisons& all = *noted_comparisons;
    if (all.nearness[site] == 0) all.noted[all.count++] = site;
    all.nearness[site] =
        static_cast<std::uint8_t>(std::max<int>(all.nearness[site], std::clamp(to, 1, Comparisons::equal)));
    ++all.events;
}

// A loop over two lists is the nearer, the more of their elements are equal.
void count_equal(const void* caller) {
    const std::uint16_t site = site_of(place_of(caller), Measure::equals);
    raise_nearness(site, noted_comparisons->nearness[site] + 1);
}

// For a code that is keyed in a digit at a time: how many of its first digits the number ends with.
void compare_digits(const void* caller, std::uint64_t code, std::uint64_t number) {
    const bool is_round = code % 100 == 0 || std::popcount(code) <= 2 || std::popcount(code + 1) <= 2;
    if (is_round || code >= 1'000'000'000'000) return;
    std::uint64_t scale = 10;
    int digits = 1;
    for (; scale <= code; scale *= 10) ++digits;
    for (std::uint64_t first = code; digits > 0 && number % scale != first; --digits, scale /= 10) first /= 10;
    raise_nearness(site_of(place_of(caller), Measure::digits), number == code ? Comparisons::equal : digits + 1);
}

// The sanitiser names itself as the caller, so these are told apart by their length alone.
void compare_bytes(std::string_view a, std::string_view b) {
    constexpr std::size_t longest = 256;
    const std::size_t length = std::max(a.size(), b.size());
    if (length > longest) return;
    Comparisons& all = *noted_comparisons;
    const std::uint16_t site = site_of(length, Measure::bytes);
    const std::array now{static_cast<std::uint32_t>(hash_name(a)), static_cast<std::uint32_t>(hash_name(b))};
    int unequal = static_cast<int>(length);
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) unequal -= a[i] == b[i] ? 1 : 0;
    if (unequal == 0) {
        if (std::ranges::contains(all.last_texts[site], now[0])) raise_nearness(site, Comparisons::equal);
        return;
    }
    raise_nearness(site, Comparisons::equal - unequal);
    const auto last = std::exchange(all.last_texts[site], now);
    if (all.on_text == nullptr || (now[0] == last[0]) == (now[1] == last[1])) return;
    noted_comparisons = nullptr;
    (*all.on_text)(now[0] == last[0] ? a : b);
    noted_comparisons = &all;
}

}  // namespace

std::span<std::uint64_t> region_counters() {
    if (__llvm_profile_begin_counters == nullptr) return {};
    return {reinterpret_cast<std::uint64_t*>(__llvm_profile_begin_counters()),
            reinterpret_cast<std::uint64_t*>(__llvm_profile_end_counters())};
}

Bytes raw_profile() {
    if (__llvm_profile_write_buffer == nullptr) return {};
    Bytes file(__llvm_profile_get_size_for_buffer());
    return __llvm_profile_write_buffer(reinterpret_cast<char*>(file.data())) == 0 ? file : Bytes();
}

void note_comparisons(Comparisons* comparisons) { noted_comparisons = comparisons; }

// NOLINTBEGIN(readability-identifier-naming): instrumented code, and the sanitiser's memcmp and strcmp, call these
#define RONDO_COMPARISON_HOOKS(bytes, Number)                                                           \
    extern "C" void __sanitizer_cov_trace_cmp##bytes(Number a, Number b) {                              \
        if (noted_comparisons != nullptr && a == b) count_equal(__builtin_return_address(0));           \
    }                                                                                                   \
    extern "C" void __sanitizer_cov_trace_const_cmp##bytes(Number constant, Number b) {                 \
        if (noted_comparisons == nullptr) return;                                                       \
        if (constant == b) count_equal(__builtin_return_address(0));                                    \
        if (std::cmp_greater(constant, 1000)) compare_digits(__builtin_return_address(0), constant, b); \
    }
RONDO_COMPARISON_HOOKS(1, std::uint8_t)
RONDO_COMPARISON_HOOKS(2, std::uint16_t)
RONDO_COMPARISON_HOOKS(4, std::uint32_t)
RONDO_COMPARISON_HOOKS(8, std::uint64_t)

extern "C" void __sanitizer_weak_hook_memcmp(void*, const char* a, const char* b, std::size_t size, int) {
    if (noted_comparisons != nullptr) compare_bytes({a, size}, {b, size});
}

extern "C" void __sanitizer_weak_hook_strcmp(void*, const char* a, const char* b, int) {
    if (noted_comparisons != nullptr) compare_bytes(a, b);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace rondo::platform
