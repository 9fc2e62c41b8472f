find_package(Threads REQUIRED)
find_package(VorbisFile REQUIRED)

# Commands in, samples out. It has no thread, device or codec, so it can be built alone for an audio worklet.
file(GLOB mixer_sources CONFIGURE_DEPENDS mixer/*.cpp)
add_library(rondo_mixer STATIC ${mixer_sources})
target_link_libraries(rondo_mixer PUBLIC rondo::sim)

add_library(rondo_audio STATIC)
rondo_add_sources(rondo_audio)
target_link_libraries(rondo_audio PUBLIC rondo_mixer PRIVATE VorbisFile::VorbisFile Threads::Threads)
