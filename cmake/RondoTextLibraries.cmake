# HarfBuzz, SheenBidi and libunibreak, built from pinned sources. A tick may measure text, so every target must have the
# same versions with the same options, which no set of packages offers.
#
# It makes the object library rondo_text_libraries, and puts the licences in the folder that the global property
# RONDO_TEXT_LICENCES names.

if(DEFINED ENV{RONDO_TOOLCHAIN_HOME})
    set(default_sources $ENV{RONDO_TOOLCHAIN_HOME}/sources)
else()
    set(default_sources ${CMAKE_BINARY_DIR}/rondo_sources)
endif()
set(RONDO_SOURCES ${default_sources} CACHE PATH "Where the sources of the text libraries are unpacked, once for all builds")

# Sets `mirror` to the mirror of Debian that this machine uses, or to nothing.
function(rondo_debian_mirror)
    if(DEFINED ENV{RONDO_DEBIAN_MIRROR})
        set(mirror "$ENV{RONDO_DEBIAN_MIRROR}")
    else()
        execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian" OUTPUT_VARIABLE all ERROR_QUIET)
        string(REGEX MATCH "https?:[^\n]*" mirror "${all}")
    endif()
    string(REGEX REPLACE "/$" "" mirror "${mirror}")
    return(PROPAGATE mirror)
endfunction()

# Sets `digest` to a checksum of the files in some subfolders, whatever archive they came in.
function(rondo_digest_of folder)
    list(TRANSFORM ARGN REPLACE ".+" "${folder}/\\0/*")
    file(GLOB_RECURSE files RELATIVE ${folder} ${ARGN})
    set(all "")
    foreach(file IN LISTS files)
        file(SHA256 ${folder}/${file} hash)
        string(APPEND all "${file} ${hash}\n")
    endforeach()
    string(SHA256 digest "${all}")
    return(PROPAGATE digest)
endfunction()

# rondo_get_source(<name> <version> DEBIAN <path> MAKERS <url> SHA256 <of the archive> FOLDERS <folder>... TERMS <licence file>
#                  [DIGEST <of the folders>])
#
# Sets <name> to the folder of a library's source. DIGEST is for one that Debian has packed anew.
function(rondo_get_source name version)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "DEBIAN;MAKERS;SHA256;DIGEST;TERMS" FOLDERS)
    set(folder ${RONDO_SOURCES}/${name}-${version})
    set(work ${folder}.part)
    set(urls "")
    file(LOCK ${RONDO_SOURCES} DIRECTORY GUARD FUNCTION)
    if(NOT EXISTS ${folder})
        rondo_debian_mirror()
        if(mirror)
            list(APPEND urls ${mirror}/pool/main/${arg_DEBIAN})
        endif()
        list(APPEND urls ${arg_MAKERS})  # a mirror drops a version once no release of Debian has it
    endif()
    foreach(url IN LISTS urls)
        file(REMOVE_RECURSE ${work})
        file(DOWNLOAD ${url} ${work}/archive INACTIVITY_TIMEOUT 30 STATUS status)
        list(POP_FRONT status code cause)
        if(NOT code EQUAL 0)
            continue()
        endif()
        set(cause "it does not have the pinned checksum")
        file(SHA256 ${work}/archive hash)
        if(NOT hash STREQUAL arg_SHA256 AND NOT arg_DIGEST)
            continue()
        endif()
        list(TRANSFORM arg_FOLDERS PREPEND "*/" OUTPUT_VARIABLE patterns)
        file(ARCHIVE_EXTRACT INPUT ${work}/archive DESTINATION ${work}/unpacked PATTERNS ${patterns} */${arg_TERMS})
        file(GLOB top ${work}/unpacked/*)
        if(arg_DIGEST)
            rondo_digest_of(${top} ${arg_FOLDERS})
            if(NOT digest STREQUAL arg_DIGEST)
                continue()
            endif()
        endif()
        file(RENAME ${top} ${folder})
        break()
    endforeach()
    file(REMOVE_RECURSE ${work})
    if(NOT EXISTS ${folder})
        message(FATAL_ERROR "${arg_MAKERS}: could not be had (${cause}); check the network, or unpack it as ${folder}")
    endif()
    get_property(licences GLOBAL PROPERTY RONDO_TEXT_LICENCES)
    configure_file(${folder}/${arg_TERMS} ${licences}/${name}.txt COPYONLY NO_SOURCE_PERMISSIONS)
    set(${name} ${folder} PARENT_SCOPE)
endfunction()

set_property(GLOBAL PROPERTY RONDO_TEXT_LICENCES ${PROJECT_BINARY_DIR}/lib/cmake/rondo/licences)
rondo_get_source(
    harfbuzz 12.3.2
    DEBIAN h/harfbuzz/harfbuzz_12.3.2.orig.tar.xz
    MAKERS https://github.com/harfbuzz/harfbuzz/releases/download/12.3.2/harfbuzz-12.3.2.tar.xz
    SHA256 6f6db164359a2da5a84ef826615b448b33e6306067ad829d85d5b0bf936f1bb8
    FOLDERS src TERMS COPYING)
rondo_get_source(
    sheenbidi 3.0.0
    DEBIAN s/sheenbidi/sheenbidi_3.0.0.orig.tar.xz
    MAKERS https://github.com/Tehreer/SheenBidi/archive/refs/tags/v3.0.0.tar.gz
    SHA256 c009ee6153991998f4fa42af7ca3b1494cb716522d85cf8ebd7b869f6a459301
    DIGEST 75e87a8d40eda7c5ef44aa64e9fd09bf5cc6b4ecf464af3fbf54420b131a54ba
    FOLDERS Headers Source TERMS LICENSE)
rondo_get_source(
    libunibreak 6.1
    DEBIAN libu/libunibreak/libunibreak_6.1.orig.tar.gz
    MAKERS https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz
    SHA256 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
    FOLDERS src TERMS LICENCE)

set(breaks eastasianwidthdef emojidef graphemebreak linebreak linebreakdata linebreakdef unibreakdef)
list(TRANSFORM breaks REPLACE ".+" ${libunibreak}/src/\\0.c)
add_library(rondo_text_libraries OBJECT ${harfbuzz}/src/harfbuzz.cc ${sheenbidi}/Source/SheenBidi.c ${breaks})
target_include_directories(
    rondo_text_libraries SYSTEM
    PUBLIC ${harfbuzz}/src ${sheenbidi}/Headers ${libunibreak}/src
    PRIVATE ${sheenbidi}/Source ${CMAKE_CURRENT_LIST_DIR})
target_compile_definitions(
    rondo_text_libraries PRIVATE NDEBUG SB_CONFIG_UNITY SB_CONFIG_DISABLE_SCRATCH_MEMORY
                                 HB_CONFIG_OVERRIDE_H="harfbuzz_options.h")
set_target_properties(
    rondo_text_libraries
    PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
               CXX_STANDARD 17 C_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")
if(MSVC)
    target_compile_options(rondo_text_libraries PRIVATE /w /bigobj /utf-8)
else()
    target_compile_options(
        rondo_text_libraries
        PRIVATE -w -ffp-contract=off -fsigned-char -ffunction-sections -ffile-prefix-map=${RONDO_SOURCES}/=
                "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics;-fno-sanitize=undefined>"
                $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
endif()
