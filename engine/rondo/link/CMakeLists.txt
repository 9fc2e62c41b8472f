# Only a game that can go online takes anything from this library. A game's own `Transport` needs just the header.
file(GLOB sources CONFIGURE_DEPENDS *.cpp protocol/*.cpp)
add_library(rondo_link STATIC ${sources})
set_target_properties(rondo_link PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP protocol)
target_link_libraries(rondo_link PUBLIC rondo::sim)
if(EMSCRIPTEN)
    target_sources(rondo_link PRIVATE web/page_network.cpp)
    return()
endif()

find_package(BoostBeast REQUIRED)
find_package(MbedTLS REQUIRED GLOBAL)
find_package(Sodium REQUIRED)
file(GLOB sockets CONFIGURE_DEPENDS desktop/*.cpp)
set_source_files_properties(${sockets} PROPERTIES UNITY_GROUP sockets)
target_sources(
    rondo_link PRIVATE ${sockets} sodium/sodium_crypto.cpp ../platform/$<IF:$<PLATFORM_ID:Windows>,windows,posix>/network/network.cpp)
target_link_libraries(
    rondo_link PRIVATE $<BUILD_LOCAL_INTERFACE:BoostBeast::headers> MbedTLS::mbedtls Sodium::sodium)
if(WIN32)
    target_compile_definitions(rondo_link PRIVATE _WIN32_WINNT=0x0A00 $<$<BOOL:${MINGW}>:SODIUM_STATIC>)
    target_link_libraries(rondo_link PRIVATE crypt32 iphlpapi mswsock ws2_32)
endif()
