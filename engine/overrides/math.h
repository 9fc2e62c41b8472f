// Comes before the standard <math.h>. That of libstdc++ puts `std::sin(float)` and its kin in the global namespace,
// where they and Rondo's would be ambiguous after `using namespace rondo`. This one puts templates there instead, which
// do the same for code that has no other, and lose to Rondo's. For libc++, see rondo/base/math/preferred_math.hpp.
#pragma GCC system_header

#ifdef __cplusplus
#include <version>
#endif

#if !defined(__GLIBCXX__) || defined(_GLIBCXX_INCLUDE_NEXT_C_HEADERS) || defined(RONDO_MATH_H)
#include_next <math.h>
#else
#define RONDO_MATH_H

// C headers include this one inside their `extern "C"`.
extern "C++" {

#include <cmath>
#include <type_traits>

// All that the standard header adds to <cmath> is `using std::sin;` and so on. These turn ten of those into repeats.
#define sin sqrt
#define cos sqrt
#define tan sqrt
#define asin sqrt
#define acos sqrt
#define atan sqrt
#define atan2 sqrt
#define exp sqrt
#define log sqrt
#define pow sqrt
#include_next <math.h>
#undef sin
#undef cos
#undef tan
#undef asin
#undef acos
#undef atan
#undef atan2
#undef exp
#undef log
#undef pow

namespace rondo::detail {

/// Numbers, but not a float beside an integer, for which a template would be a better match than Rondo's function.
template <class... Numbers>
concept for_standard_math = (std::is_arithmetic_v<Numbers> && ...) &&
                            !((std::is_same_v<Numbers, float> || ...) && (std::is_integral_v<Numbers> || ...));

}  // namespace rondo::detail

// With a pack they also lose to the library's own templates, after `using namespace std`.
#define RONDO_STANDARD_MATH(name)                             \
    template <class... Numbers>                               \
        requires rondo::detail::for_standard_math<Numbers...> \
    constexpr auto name(Numbers... numbers) -> decltype(std::name(numbers...)) { return std::name(numbers...); }

RONDO_STANDARD_MATH(sin)
RONDO_STANDARD_MATH(cos)
RONDO_STANDARD_MATH(tan)
RONDO_STANDARD_MATH(asin)
RONDO_STANDARD_MATH(acos)
RONDO_STANDARD_MATH(atan)
RONDO_STANDARD_MATH(atan2)
RONDO_STANDARD_MATH(exp)
RONDO_STANDARD_MATH(log)
RONDO_STANDARD_MATH(pow)
#undef RONDO_STANDARD_MATH

}  // extern "C++"

#endif
