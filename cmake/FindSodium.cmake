include(RondoFindLibrary)
rondo_find_library(Sodium Sodium::sodium sodium.h sodium)
