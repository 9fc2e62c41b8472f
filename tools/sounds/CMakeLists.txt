find_package(Mpg123 MODULE REQUIRED)
find_package(SndFile REQUIRED)
find_package(VorbisEnc REQUIRED)
find_package(VorbisFile REQUIRED)

add_library(rondo_cook_sounds STATIC)
rondo_add_sources(rondo_cook_sounds)
target_link_libraries(
    rondo_cook_sounds
    PUBLIC rondo_importer
    PRIVATE Mpg123::mpg123 SndFile::sndfile VorbisEnc::VorbisEnc VorbisFile::VorbisFile)
