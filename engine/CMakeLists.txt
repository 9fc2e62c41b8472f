find_package(fmt 11 REQUIRED GLOBAL)

# All that game code and its tests need. It links no window, GPU or audio library.
add_library(rondo_sim STATIC)
add_library(rondo::sim ALIAS rondo_sim)
set_target_properties(rondo_sim PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_features(rondo_sim PUBLIC cxx_std_23)
target_include_directories(rondo_sim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(rondo_sim PUBLIC fmt::fmt)
# A shipped game has this same library, and a world that a peer has sent may hold any number for an index.
target_compile_definitions(rondo_sim PRIVATE _GLIBCXX_ASSERTIONS)

# Public, because game code must round as the engine does. A fused multiply-add rounds once where other machines round
# twice, and GCC's vectoriser fuses 2D rotations even when contraction is off. A plain char has a sign on every
# target but ARM Linux.
if(MSVC)
    target_compile_options(rondo_sim PUBLIC /fp:precise /utf-8)
    # The standard's name lookup and preprocessor, and room for the sections of many templates.
    target_compile_options(rondo_sim PUBLIC /permissive- /Zc:preprocessor /Zc:__cplusplus /bigobj)
    # Without the first, a game that includes <windows.h> would have macros named min and max.
    target_compile_definitions(rondo_sim PUBLIC NOMINMAX PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
    target_compile_options(
        rondo_sim PUBLIC -ffp-contract=off -fno-math-errno -fsigned-char $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
    # state/reflect/enum_check.hpp turns this on for itself, but GCC forgets that in a precompiled header.
    target_compile_options(rondo_sim INTERFACE -Wswitch)
    target_include_directories(
        rondo_sim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/overrides>
                         $<INSTALL_INTERFACE:share/rondo/engine/overrides>)
endif()

# GCC keeps AVX registers on a stack that it has not aligned for them (its bug 54412), and a game's reflection makes
# more sections than an ordinary object file holds.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(rondo_sim PUBLIC -Wa,-muse-unaligned-vector-move,-mbig-obj)
endif()

# A page never exits, so it need not download the destructors of statics, of which each type of state has one. Nor
# need it work out the size of what it frees, for an allocator that knows it.
if(EMSCRIPTEN AND NOT RONDO_SIM_ONLY)
    target_compile_options(rondo_sim PUBLIC -fno-c++-static-destructors -fno-sized-deallocation)
endif()

if(EMSCRIPTEN)
    target_sources(rondo_sim PRIVATE overrides/browser_snprintf.cpp overrides/browser_strtod.cpp)
    set_source_files_properties(rondo/base/parse.cpp rondo/state/document/json.cpp
                                PROPERTIES COMPILE_DEFINITIONS strtod=rondo_strtod SKIP_UNITY_BUILD_INCLUSION ON)
    set_property(SOURCE rondo/state/document/json.cpp APPEND PROPERTY COMPILE_DEFINITIONS snprintf=rondo_snprintf)
endif()

# The linker sends a program's calls of the functions in wrapped_calls.def through wrapped_calls.cpp, which tells of
# those that a tick makes. The inspector's panels and other shared libraries are left as they are.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(list ${CMAKE_CURRENT_SOURCE_DIR}/overrides/wrapped_calls.def)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
    file(STRINGS ${list} lines REGEX "^WRAP")
    set(wraps "")
    foreach(line IN LISTS lines)
        string(REGEX MATCH "^([A-Z_]+)\\(([A-Za-z0-9_]+)" call "${line}")
        string(APPEND wraps ",--wrap=${CMAKE_MATCH_2}")
        if(CMAKE_MATCH_1 STREQUAL "WRAP_MATH")
            string(APPEND wraps ",--wrap=${CMAKE_MATCH_2}f,--wrap=${CMAKE_MATCH_2}l")
        endif()
    endforeach()
    target_sources(rondo_sim PRIVATE overrides/wrapped_calls.cpp)
    # A library that is linked after this one may be the first to call one of them.
    target_link_options(rondo_sim INTERFACE "-Wl,--undefined=__wrap_sin${wraps}")
    # The pinned glibc keeps these apart from itself, and lacks symbols that the system's own libraries will find when they run.
    target_link_libraries(rondo_sim PUBLIC -pthread ${CMAKE_DL_LIBS})
    target_link_options(rondo_sim INTERFACE LINKER:--allow-shlib-undefined)
endif()

# Each folder adds its sources to rondo_sim, or makes a library of its own.
if(RONDO_SIM_ONLY)
    foreach(folder assets base draw frame kit pak physics platform replay run scene seat shared state store text world)
        add_subdirectory(rondo/${folder})
    endforeach()
else()
    rondo_add_folders(rondo)
endif()
