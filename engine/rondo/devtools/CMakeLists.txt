add_library(rondo_devtools STATIC)
rondo_add_sources(rondo_devtools)
target_link_libraries(rondo_devtools PUBLIC rondo::sim)

if(RONDO_INSPECTOR)
    add_subdirectory(inspector)
endif()
