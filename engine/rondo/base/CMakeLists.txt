find_package(xxHash REQUIRED)

rondo_add_sources(rondo_sim NESTED)
# It takes all of {fmt}, which must come before any use of fmt/base.h alone.
set_source_files_properties(text.cpp TARGET_DIRECTORY rondo_sim PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(rondo_sim PRIVATE $<BUILD_LOCAL_INTERFACE:xxHash::headers>)
# At -Og GCC cannot inline all that xxHash insists on.
target_compile_definitions(rondo_sim PRIVATE $<$<CONFIG:Debug>:XXH_NO_INLINE_HINTS=1>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT MSVC AND NOT EMSCRIPTEN)
    # At -O2 GCC leaves XXH3's inner loop rolled up, with its sums in memory, which halves its speed.
    set_source_files_properties(
        checksum_avx2.cpp TARGET_DIRECTORY rondo_sim
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                   COMPILE_OPTIONS "-mavx2;$<$<CXX_COMPILER_ID:GNU>:-fpeel-loops>")
    target_compile_definitions(rondo_sim PRIVATE RONDO_CHECKSUM_AVX2)
endif()
