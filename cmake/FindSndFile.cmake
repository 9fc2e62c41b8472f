include(RondoFindLibrary)
rondo_find_library(SndFile SndFile::sndfile sndfile.h sndfile)
