# The CMakeLists.txt that libsodium lacks: its own build needs make and Autotools. This takes its portable C.
cmake_minimum_required(VERSION 3.29...4.4)
project(libsodium C)

set(headers src/libsodium/include)
file(COPY builds/msvc/version.h DESTINATION ${CMAKE_CURRENT_SOURCE_DIR}/${headers}/sodium)
file(GLOB_RECURSE sources src/libsodium/*.c)
add_library(sodium STATIC ${sources})
target_include_directories(sodium PRIVATE ${headers}/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 HAVE_TI_MODE NATIVE_LITTLE_ENDIAN SODIUM_STATIC)
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fno-strict-overflow)
install(TARGETS sodium)
install(DIRECTORY ${headers}/ TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN private EXCLUDE)
