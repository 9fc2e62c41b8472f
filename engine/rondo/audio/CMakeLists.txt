# Commands in, samples out. It has no thread, device or codec, so it can be built alone for an audio worklet.
file(GLOB_RECURSE mixer_sources CONFIGURE_DEPENDS mixer/*.cpp)
add_library(rondo_mixer STATIC ${mixer_sources})
target_link_libraries(rondo_mixer PUBLIC rondo::sim)

if(EMSCRIPTEN)
    add_library(rondo_audio STATIC bus_table.cpp voice_scheduler.cpp web/web_output.cpp)
    target_link_libraries(rondo_audio PUBLIC rondo::sim)

    include(web/site_files.cmake)
    return()
endif()

find_package(Threads REQUIRED)
find_package(VorbisFile REQUIRED)
add_library(rondo_audio STATIC)
rondo_add_sources(rondo_audio)
target_link_libraries(rondo_audio PUBLIC rondo_mixer PRIVATE VorbisFile::VorbisFile Threads::Threads)
