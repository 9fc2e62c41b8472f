include(RondoFindLibrary)
rondo_find_library(VorbisFile VorbisFile::VorbisFile vorbis/vorbisfile.h vorbisfile vorbis ogg)
