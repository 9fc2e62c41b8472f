# How Rondo builds its own code. None of this reaches a game's project.

if(MSVC)
    add_compile_options(/W4 $<$<BOOL:${RONDO_WERROR}>:/WX>)
else()
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${RONDO_WERROR}>:-Werror>)
endif()

# For a smaller download. Not for the link too, where it would first have Emscripten build its own libraries again.
# NDEBUG takes out the assertions with which {fmt}, Boost and nlohmann/json check themselves, and leaves RONDO_ASSERT.
if(EMSCRIPTEN AND NOT RONDO_SIM_ONLY)
    add_compile_options(-flto $<$<CONFIG:Release>:-DNDEBUG>)
endif()

# For code that takes longer to optimise than it will ever run.
set(rondo_unoptimised $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# For a precompiled header: clang-tidy checks the engine's headers with the engine, and not again with each of their users.
set(rondo_headers_as_system $<$<CXX_COMPILER_ID:Clang>:--system-header-prefix=rondo/>)

# Joining files sets these off for no fault.
set(rondo_joined $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-shadow> $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)

# With RONDO_UNITY, compiles a target's sources as one file.
function(rondo_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${RONDO_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    if(RONDO_UNITY)
        target_compile_options(${target} PRIVATE ${rondo_joined})
    endif()
endfunction()

# Sources that the build writes, such as compiled shaders. clang-tidy needs them and nothing else built.
add_custom_target(rondo_generated_sources)

# Adds each folder under `parent` that has a CMakeLists.txt.
function(rondo_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Adds every .cpp file of the current folder to `target`; with NESTED, those of the folders in it too.
function(rondo_add_sources target)
    if(ARGN STREQUAL NESTED)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    else()
        file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    endif()
    target_sources(${target} PRIVATE ${sources})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
endfunction()
