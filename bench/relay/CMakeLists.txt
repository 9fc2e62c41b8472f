# It reads the time at which the kernel took each packet.
if(NOT LINUX)
    return()
endif()
find_package(BoostBeast REQUIRED)

add_executable(bench_relay main.cpp crowd.cpp)
target_link_libraries(bench_relay PRIVATE bench_support rondo_link BoostBeast::headers)
