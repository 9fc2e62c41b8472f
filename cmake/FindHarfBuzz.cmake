find_path(HarfBuzz_INCLUDE_DIR hb.h PATH_SUFFIXES harfbuzz)
include(RondoFindLibrary)
rondo_find_library(HarfBuzz HarfBuzz::harfbuzz hb.h harfbuzz)
