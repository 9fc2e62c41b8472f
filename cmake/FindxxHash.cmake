include(RondoFindHeader)
rondo_find_header(xxHash xxHash::headers xxhash.h)
