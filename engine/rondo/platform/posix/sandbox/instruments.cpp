#include <algorithm>
#include <bit>
#include <utility>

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

constexpr int most_nearness = 63;

// Only the place within a page is the same in each run, for code in a shared library.
std::uint8_t& nearness_at(const void* caller, std::size_t measure) {
    Comparisons& all = *noted_comparisons;
    const std::uintptr_t from_here =
        reinterpret_cast<std::uintptr_t>(caller) - reinterpret_cast<std::uintptr_t>(&note_comparisons);
    const std::uintptr_t place = from_here + (1U << 28) < 1U << 29 ? from_here : from_here % 4096;
    const auto site = static_cast<std::uint16_t>(((place * 4 + measure) * 0x9E3779B97F4A7C15U >> 40) % all.sites);
    if (all.nearness[site] == 0) all.noted[all.count++] = site;
    ++all.events;
    return all.nearness[site];
}

void raise_nearness(const void* caller, std::size_t measure, int to) {
    std::uint8_t& nearness = nearness_at(caller, measure);
    nearness = static_cast<std::uint8_t>(std::clamp<int>(to, std::max<int>(nearness, 1), most_nearness));
}

// A loop over two lists is the nearer, the more of their elements are equal.
void count_equal(const void* caller) {
    std::uint8_t& nearness = nearness_at(caller, 0);
    if (nearness < most_nearness) ++nearness;
}

// For a code that is keyed in a digit at a time: how many of its first digits the number ends with.
void compare_digits(const void* caller, std::uint64_t code, std::uint64_t number) {
    const bool is_round = code % 100 == 0 || std::popcount(code) <= 2 || std::popcount(code + 1) <= 2;
    if (is_round || code >= 1'000'000'000'000) return;
    std::uint64_t scale = 10;
    int digits = 1;
    for (; scale <= code; scale *= 10) ++digits;
    for (; digits > 0 && number % scale != code; --digits, scale /= 10) code /= 10;
    raise_nearness(caller, 1, digits + 1);
}

void compare_bytes(const void* caller, std::string_view a, std::string_view b) {
    constexpr std::size_t longest = 256;
    if (a.size() > longest || b.size() > longest) return;
    int unequal = static_cast<int>(std::max(a.size(), b.size()));
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) unequal -= a[i] == b[i] ? 1 : 0;
    raise_nearness(caller, 2, most_nearness - unequal);
    if (noted_comparisons->on_text == nullptr || unequal == 0) return;
    Comparisons* const paused = std::exchange(noted_comparisons, nullptr);
    for (const std::string_view text : {a, b}) (*paused->on_text)(text);
    noted_comparisons = paused;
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

extern "C" void __sanitizer_weak_hook_memcmp(void* caller, const char* a, const char* b, std::size_t size, int) {
    if (noted_comparisons != nullptr) compare_bytes(caller, {a, size}, {b, size});
}

extern "C" void __sanitizer_weak_hook_strcmp(void* caller, const char* a, const char* b, int) {
    if (noted_comparisons != nullptr) compare_bytes(caller, a, b);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace rondo::platform
