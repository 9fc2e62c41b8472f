# Builds, from pinned sources, the static libraries that a Windows game links. conda-forge's are for MSVC, and would ask
# players for its runtime. The targets are `play` and `test_libraries`, and scripts/windows.sh runs them.
cmake_minimum_required(VERSION 3.29...4.4)
project(RondoWindowsLibraries NONE)
include(ExternalProject)

set(DEBIAN_MIRROR "" CACHE STRING "Where to get Debian's copies of the sources; without one they come from their makers")
add_custom_target(play)
add_custom_target(test_libraries)

# add_library_source(<name> DEBIAN <path> <sha256> [MAKERS <url> <sha256>] [LICENCES <file>...] [OPTIONS <option>...]
#                    [STEPS <argument>...])
#
# A library with LICENCES is one that players get. OPTIONS are for its CMake, and STEPS for ExternalProject_Add.
function(add_library_source name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEBIAN;MAKERS;LICENCES;OPTIONS;STEPS")
    set(source ${arg_MAKERS})
    if(NOT DEBIAN_MIRROR AND NOT arg_MAKERS)
        return()
    elseif(DEBIAN_MIRROR)
        set(source ${DEBIAN_MIRROR}/pool/main/${arg_DEBIAN})
    endif()
    list(POP_FRONT source url sha256)
    ExternalProject_Add(
        ${name}
        URL ${url}
        URL_HASH SHA256=${sha256}
        DOWNLOAD_NO_PROGRESS ON
        INACTIVITY_TIMEOUT 30
        EXCLUDE_FROM_ALL ON
        CMAKE_ARGS --toolchain $ENV{RONDO_WINDOWS}/toolchain.cmake -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}
                   -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.10
                   "-DCMAKE_C_FLAGS=-ffile-prefix-map=\"<SOURCE_DIR>\"=${name}" "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG"
                   -DCMAKE_CXX_FLAGS_RELEASE=-O0 ${arg_OPTIONS} ${arg_STEPS})
    if(NOT arg_LICENCES)
        add_dependencies(test_libraries ${name})
        return()
    endif()
    add_dependencies(play ${name})
    foreach(file IN LISTS arg_LICENCES)
        string(REGEX REPLACE "^(.*/)?([^/]+)/[^/]+$|.*" "\\2" part ${file})
        string(JOIN - title ${name} ${part})
        ExternalProject_Add_Step(
            ${name} ${title}_licence DEPENDEES install
            COMMAND ${CMAKE_COMMAND} -E copy <SOURCE_DIR>/${file} ${CMAKE_INSTALL_PREFIX}/licences/${title}.txt)
    endforeach()
endfunction()

add_library_source(
    sdl3
    DEBIAN libs/libsdl3/libsdl3_3.2.10+ds.orig.tar.xz dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
    MAKERS https://github.com/libsdl-org/SDL/releases/download/release-3.2.10/SDL3-3.2.10.tar.gz
           f87be7b4dec66db4098e9c167b2aa34e2ca10aeb5443bdde95ae03185ed513e0
    LICENCES LICENSE.txt src/hidapi/LICENSE-orig.txt src/video/yuv2rgb/LICENSE
    OPTIONS -DSDL_SHARED=OFF -DSDL_STATIC=ON -DSDL_TEST_LIBRARY=OFF -DSDL_RENDER=OFF -DSDL_GPU=OFF -DSDL_CAMERA=OFF)

add_library_source(
    libdeflate
    DEBIAN libd/libdeflate/libdeflate_1.23.orig.tar.gz 1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f
    MAKERS https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
           1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f
    LICENCES COPYING
    OPTIONS -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF)

add_library_source(
    libogg
    DEBIAN libo/libogg/libogg_1.3.5.orig.tar.xz c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
    MAKERS https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
           c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
    LICENCES COPYING
    OPTIONS -DINSTALL_DOCS=OFF)

add_library_source(
    libvorbis
    DEBIAN libv/libvorbis/libvorbis_1.3.7.orig.tar.gz 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
    MAKERS https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
           0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
    LICENCES COPYING
    STEPS DEPENDS libogg)

# Its own install step insists on the DLL.
add_library_source(
    zlib
    DEBIAN z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
    MAKERS https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
           9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
    LICENCES LICENSE
    OPTIONS -DZLIB_BUILD_EXAMPLES=OFF
    STEPS BUILD_COMMAND ${CMAKE_COMMAND} --build . --target zlibstatic
          INSTALL_COMMAND ${CMAKE_COMMAND} -E copy libzlibstatic.a ${CMAKE_INSTALL_PREFIX}/lib/libz.a
          COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_INSTALL_PREFIX}/include
          COMMAND ${CMAKE_COMMAND} -E copy zconf.h <SOURCE_DIR>/zlib.h ${CMAKE_INSTALL_PREFIX}/include)

add_library_source(
    libpng
    DEBIAN libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
    MAKERS https://github.com/pnggroup/libpng/archive/refs/tags/v1.6.48.tar.gz
           b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
    LICENCES LICENSE
    OPTIONS -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_TOOLS=OFF
    STEPS DEPENDS zlib)

add_library_source(
    libsodium
    DEBIAN libs/libsodium/libsodium_1.0.18.orig.tar.gz d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
    MAKERS https://github.com/jedisct1/libsodium/archive/1.0.18.tar.gz
           d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
    LICENCES LICENSE
    STEPS PATCH_COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/libsodium.cmake CMakeLists.txt)

add_library_source(
    mbedtls
    DEBIAN m/mbedtls/mbedtls_3.6.6.orig.tar.bz2 8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a
    MAKERS https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2
           8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a
    LICENCES LICENSE
    OPTIONS -DENABLE_PROGRAMS=OFF -DENABLE_TESTING=OFF -DGEN_FILES=OFF -DMBEDTLS_FATAL_WARNINGS=OFF)

add_library_source(
    googletest
    DEBIAN g/googletest/googletest_1.16.0.orig.tar.gz 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01)

add_library_source(
    rapidcheck
    DEBIAN r/rapidcheck/rapidcheck_0~1048-a5724ea.orig.tar.xz a56df6c2fc91ae1a49092666e8115e71801fc2976543b822a616561c8b49a4b7
    OPTIONS -DRC_INSTALL_ALL_EXTRAS=ON)
