add_library(audio_rig STATIC rig.cpp)
target_link_libraries(audio_rig PUBLIC test_support rondo_audio rondo_cook_sounds)

rondo_add_tests(
    audio
    SOURCES bus_test.cpp music_test.cpp output_test.cpp resampler_test.cpp sim_test.cpp speaker_test.cpp voice_test.cpp
    LIBRARIES audio_rig)

# All that runs on more than one thread, which ThreadSanitizer checks. It also replaces operator new.
rondo_add_tests(
    audio_threads
    SOURCES real_time_test.cpp threads_test.cpp
    LIBRARIES audio_rig rondo_platform SDL3::SDL3
    DEFINES MIXER_LIBRARY="$<TARGET_FILE:rondo_mixer>" NM="${CMAKE_NM}")
