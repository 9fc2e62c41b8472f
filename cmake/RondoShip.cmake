# What players get of a game: with RONDO_SHIP on, `cmake --install <build> --component <game> --prefix <folder>`.

include(${CMAKE_CURRENT_LIST_DIR}/RondoPaths.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoSymbols.cmake)

set(RONDO_GLIBC 2.28 CACHE STRING "The oldest glibc on which a package must run")
set(RONDO_SYSTEM_DLLS "" CACHE STRING "More DLLs that are a part of Windows, which a package may use without bringing them")

# rondo_install_bundle(<component> <program, or ""> <folder of libraries> <folder of licences> [<header>...])
#
# At install time, brings the shared libraries that a program needs, their licences, and the licences of the libraries
# whose headers were compiled into it.
function(rondo_install_bundle component program libraries licences)
    set(sources "")
    foreach(header IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER RONDO_SOURCE_${header} found)
        find_file(${found} ${header} PATHS /usr/include PATH_SUFFIXES vma NO_CMAKE_FIND_ROOT_PATH)
        mark_as_advanced(${found})
        if(${found})
            string(APPEND sources " [==[${${found}}]==]")
        else()
            message(WARNING "${header}: was not found, so its licence will be missing from ${licences}/")
        endif()
    endforeach()
    find_program(RONDO_PATCHELF patchelf)
    mark_as_advanced(RONDO_PATCHELF)
    install(
        CODE "set(RONDO_PATCHELF [==[${RONDO_PATCHELF}]==])
              include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoBundle.cmake]==])
              rondo_bundle([==[${program}]==] [==[${libraries}]==] [==[${licences}]==] ${sources})"
        COMPONENT ${component})
    install(FILES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../LICENSE DESTINATION ${licences} RENAME Rondo.txt COMPONENT ${component})
endfunction()

# Names the compiler's lib/ first in a program's run path. A conda compiler adds it last, behind the colons with which
# CMake keeps room, and after an even run of those CMake's search for the libraries to bundle overlooks it.
function(rondo_search_toolchain_first program)
    if(LINUX)
        cmake_path(SET folder NORMALIZE "${CMAKE_CXX_COMPILER}/../../lib")
        set_property(TARGET ${program} APPEND PROPERTY BUILD_RPATH "${folder}")
    endif()
endfunction()

# Has the standard library check each index, in every target of a folder and those beneath it. A world that a peer has sent
# may hold any number where the game expects one of its own, and that must stop the game, not reach its memory.
function(rondo_check_bounds_under directory)
    get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} APPEND PROPERTY COMPILE_DEFINITIONS _GLIBCXX_ASSERTIONS _MSVC_STL_HARDENING=1
                 _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)
    get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        rondo_check_bounds_under("${child}")
    endforeach()
endfunction()

# The last step of configuring a project that players will get, when all of its targets and install rules are known.
function(rondo_finish_shipping)
    rondo_use_relative_paths_under("${CMAKE_SOURCE_DIR}")
    rondo_check_bounds_under("${CMAKE_SOURCE_DIR}")
    if(RONDO_SHIP)
        rondo_compile_with_symbols_under("${CMAKE_SOURCE_DIR}" -g)
    endif()
    rondo_own_folders()
    get_property(games GLOBAL PROPERTY RONDO_SHIPPED_GAMES)
    foreach(game IN LISTS games)
        install(
            CODE "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoCheckPackage.cmake]==])
                  block()
                      set(folders [==[${folders}]==])
                      list(TRANSFORM CMAKE_INSTALL_MANIFEST_FILES PREPEND \"\$ENV{DESTDIR}\")
                      rondo_check_package(GLIBC ${RONDO_GLIBC} SYSTEM_DLLS ${RONDO_SYSTEM_DLLS}
                                          FOLDERS \${folders} FILES \${CMAKE_INSTALL_MANIFEST_FILES})
                  endblock()"
            COMPONENT ${game})
    endforeach()
endfunction()

# Has that step taken for a game.
function(rondo_prepare_for_players game)
    get_property(games GLOBAL PROPERTY RONDO_SHIPPED_GAMES)
    if(NOT games)
        cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL rondo_finish_shipping)
    endif()
    set_property(GLOBAL APPEND PROPERTY RONDO_SHIPPED_GAMES ${game})
endfunction()

# A game's program, with its pak, lib/ and licences/.
function(rondo_ship_program game pak)
    set(libraries .)
    set(headers boost/pfr.hpp CLI/CLI.hpp fmt/base.h nlohmann/json.hpp vk_mem_alloc.h xxhash.h)
    if(LINUX)
        # A player's GPU driver may need a newer libstdc++ than the game was built with, so the game brings none, and
        # nor may any library of its own need one. With a classic RPATH, lib/ also serves what its libraries need.
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fmt.cpp.in rondo_fmt.cpp COPYONLY)
        target_sources(${game} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rondo_fmt.cpp)
        target_link_options(
            ${game} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections,--disable-new-dtags)
        set(libraries lib)
        set_target_properties(${game} PROPERTIES INSTALL_RPATH $ORIGIN/lib INSTALL_REMOVE_ENVIRONMENT_RPATH ON)
    elseif(APPLE)
        set_target_properties(${game} PROPERTIES INSTALL_RPATH @executable_path)
    endif()
    target_compile_definitions(${game} PRIVATE RONDO_SHIPPED)
    rondo_search_toolchain_first(${game})
    rondo_split_symbols(${game})
    install(TARGETS ${game} RUNTIME DESTINATION . COMPONENT ${game})
    install(FILES ${pak} DESTINATION . COMPONENT ${game})
    if(WIN32 AND CMAKE_CROSSCOMPILING)
        # Rondo's libraries are in the program. These DLLs are the game's own, such as Steam's.
        install(FILES $<TARGET_RUNTIME_DLLS:${game}> DESTINATION . COMPONENT ${game})
        rondo_install_bundle(${game} "" "" licences ${headers})
    else()
        rondo_install_bundle(${game} $<TARGET_FILE:${game}> ${libraries} licences ${headers})
    endif()
    get_property(text_licences GLOBAL PROPERTY RONDO_TEXT_LICENCES)
    install(DIRECTORY ${text_licences}/ DESTINATION licences COMPONENT ${game})
    if(RONDO_STATIC_LICENCES)
        install(DIRECTORY ${RONDO_STATIC_LICENCES}/ DESTINATION licences COMPONENT ${game})
    endif()
endfunction()

# A game's site, with licences/. `./dev web` builds no package, and has the same list in add_licences.
function(rondo_ship_site game)
    rondo_split_symbols(${game})
    install(DIRECTORY ${RONDO_SITES}/${game}/ DESTINATION . COMPONENT ${game})
    rondo_install_bundle(${game} "" "" licences boost/pfr.hpp fmt/base.h nlohmann/json.hpp xxhash.h)
    install(FILES $<TARGET_FILE_DIR:rondo_worklet>/ogv.txt DESTINATION licences COMPONENT ${game})
    foreach(pair "LICENSE;Emscripten" "system/lib/libc/musl/COPYRIGHT;musl")
        list(POP_FRONT pair file name)
        install(FILES ${EMSCRIPTEN_ROOT_PATH}/${file} DESTINATION licences RENAME ${name}.txt COMPONENT ${game})
    endforeach()
endfunction()
