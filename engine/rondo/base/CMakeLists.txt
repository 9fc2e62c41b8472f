find_package(xxHash REQUIRED)

rondo_add_sources(rondo_sim)
target_link_libraries(rondo_sim PRIVATE xxHash::headers)
