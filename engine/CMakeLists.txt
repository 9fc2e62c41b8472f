find_package(fmt 11 REQUIRED GLOBAL)

# All that game code and its tests need. It links no window, GPU or audio library.
add_library(rondo_sim STATIC)
add_library(rondo::sim ALIAS rondo_sim)
set_target_properties(rondo_sim PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_features(rondo_sim PUBLIC cxx_std_23)
target_include_directories(rondo_sim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(rondo_sim PUBLIC fmt::fmt)

# Public, because game code must round as the engine does. A fused multiply-add rounds once where other machines round
# twice, and GCC's vectoriser fuses 2D rotations even when contraction is off.
if(MSVC)
    target_compile_options(rondo_sim PUBLIC /fp:precise /utf-8)
else()
    target_compile_options(
        rondo_sim PUBLIC -ffp-contract=off -fno-math-errno $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endif()

# Each folder adds its sources to rondo_sim, or makes a library of its own.
if(RONDO_SIM_ONLY)
    foreach(folder assets base frame kit physics platform replay scene state)
        add_subdirectory(rondo/${folder})
    endforeach()
    file(GLOB physics rondo/physics/*.cpp)
    set_source_files_properties(${physics} PROPERTIES UNITY_GROUP physics)
else()
    rondo_add_folders(rondo)
endif()
