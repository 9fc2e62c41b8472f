find_package(xxHash REQUIRED)

target_sources(rondo_sim PRIVATE bytes.cpp checksum.cpp error.cpp math.cpp rng.cpp slots.cpp text.cpp)
target_link_libraries(rondo_sim PRIVATE xxHash::headers)
