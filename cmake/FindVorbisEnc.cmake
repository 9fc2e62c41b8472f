include(RondoFindLibrary)
rondo_find_library(VorbisEnc VorbisEnc::VorbisEnc vorbis/vorbisenc.h vorbisenc vorbis ogg)
