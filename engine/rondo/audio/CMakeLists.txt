# Commands in, samples out. It has no thread, device or codec, so it can be built alone for an audio worklet.
file(GLOB mixer_sources CONFIGURE_DEPENDS mixer/*.cpp)
add_library(rondo_mixer STATIC ${mixer_sources})
target_link_libraries(rondo_mixer PUBLIC rondo::sim)

if(EMSCRIPTEN)
    add_library(rondo_audio STATIC bus_table.cpp director.cpp web/web_output.cpp)
    target_link_libraries(rondo_audio PUBLIC rondo::sim)

    target_compile_options(rondo_mixer PRIVATE -Os -msimd128)
    add_executable(rondo_worklet web/worklet.cpp)
    target_link_libraries(rondo_worklet PRIVATE rondo_mixer)
    set_target_properties(rondo_worklet PROPERTIES OUTPUT_NAME mixer SUFFIX .wasm)
    set(exports open reserve take_clips take_commands open_stream stream_room take_frames render)
    list(TRANSFORM exports PREPEND _mixer_)
    list(JOIN exports , exports)
    target_link_options(
        rondo_worklet PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sMALLOC=emmalloc
                              -sEXPORTED_FUNCTIONS=${exports} -Wno-version-check)
    return()
endif()

find_package(Threads REQUIRED)
find_package(VorbisFile REQUIRED)
add_library(rondo_audio STATIC)
rondo_add_sources(rondo_audio)
target_link_libraries(rondo_audio PUBLIC rondo_mixer PRIVATE VorbisFile::VorbisFile Threads::Threads)
