find_package(OpenAL CONFIG REQUIRED)

add_executable(bench_audio main.cpp openal.cpp quality.cpp)
target_link_libraries(bench_audio PRIVATE bench_support rondo_audio OpenAL::OpenAL)
