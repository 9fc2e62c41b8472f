include(RondoFindLibrary)
rondo_find_library(Mpg123 Mpg123::mpg123 mpg123.h mpg123)
