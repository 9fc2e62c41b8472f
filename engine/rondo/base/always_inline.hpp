#pragma once

/// For a function whose cost all but vanishes once its caller's constants are known.
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#define RONDO_ALWAYS_INLINE
#elif defined(__GNUC__)
#define RONDO_ALWAYS_INLINE [[gnu::always_inline]]
#else
#define RONDO_ALWAYS_INLINE [[msvc::forceinline]]
#endif
