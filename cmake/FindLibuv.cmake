include(RondoFindLibrary)
rondo_find_library(Libuv Libuv::uv uv.h uv)
