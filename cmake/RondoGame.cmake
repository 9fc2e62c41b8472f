# The functions that a game's CMakeLists.txt calls.

include(${CMAKE_CURRENT_LIST_DIR}/RondoFonts.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoHunt.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoIdentity.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoShip.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoSite.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RondoWindows.cmake)

option(RONDO_PRECOMPILE "Compile Rondo's headers once for all games, and not for each file" OFF)
option(RONDO_SHIP "Build games for players: no inspector, no hot reload, and a package for `cmake --install`" OFF)

# rondo_precompile(<target>)
#
# With RONDO_PRECOMPILE on, gives a target the precompiled <rondo/sim.hpp> that all share. rondo_add_game calls it.
function(rondo_precompile target)
    if(NOT RONDO_PRECOMPILE)
        return()
    endif()
    # Clang can also keep the machine code of the header's inline functions, in an object that each target links.
    set(keeps_code OFF)
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT PROJECT_NAME STREQUAL Rondo
       AND NOT RONDO_HUNT)
        set(keeps_code ON)
    endif()
    if(NOT TARGET rondo_precompiled)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/rondo_precompiled.cpp)
        file(CONFIGURE OUTPUT ${source} CONTENT "")
        add_library(rondo_precompiled OBJECT EXCLUDE_FROM_ALL ${source})
        target_link_libraries(rondo_precompiled PRIVATE rondo::sim)
        set_target_properties(rondo_precompiled PROPERTIES CXX_SCAN_FOR_MODULES OFF)
        if(keeps_code)
            target_precompile_headers(rondo_precompiled PRIVATE <rondo/precompiled.hpp>)
            target_compile_options(rondo_precompiled PRIVATE -fpch-codegen)
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-Xclang;-building-pch-with-obj;-g0")
            target_link_options(rondo_precompiled INTERFACE LINKER:--gc-sections)
        else()
            target_precompile_headers(rondo_precompiled PRIVATE <rondo/sim.hpp> <rondo/app/options.hpp>)
        endif()
    endif()
    if(keeps_code)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES rondo_precompiled)
    endif()
    set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
    target_precompile_headers(${target} REUSE_FROM rondo_precompiled)
endfunction()

# Makes each path of a list absolute, from the folder of the calling CMakeLists.txt.
function(rondo_make_absolute list)
    set(absolute "")
    foreach(path IN LISTS ${list})
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND absolute "${path}")
    endforeach()
    set(${list} "${absolute}" PARENT_SCOPE)
endfunction()

# rondo_cook(<target> ASSETS <folder>... OUTPUT <file.pak>)
#
# Makes a target that keeps a pak in step with folders of assets. A folder that does not exist yet counts as empty.
function(rondo_cook target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" OUTPUT ASSETS)
    if(NOT arg_ASSETS OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: rondo_cook(<target> ASSETS <folder>... OUTPUT <file.pak>)")
    endif()
    rondo_make_absolute(arg_ASSETS)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)

    foreach(folder IN LISTS arg_ASSETS)
        if(RONDO_SHIP AND NOT IS_DIRECTORY "${folder}")
            message(WARNING "${folder}: is not a folder, so the game ships with no assets from it; check ASSETS")
        endif()
    endforeach()
    list(GET arg_ASSETS 0 first)

    # The cooker lists what it read, folders included, so that an added or deleted file cooks again. File names never
    # pass through CMake, which cannot hold every one of them.
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${target}.d)
    add_custom_command(
        OUTPUT ${arg_OUTPUT}
        COMMAND rondo::tool cook ${arg_ASSETS} -o ${arg_OUTPUT} --depfile ${depfile} --allow-missing --quiet
        DEPENDS rondo::tool
        DEPFILE ${depfile}
        COMMENT "Cooking ${first}"
        VERBATIM)
    add_custom_target(${target} DEPENDS ${arg_OUTPUT})
endfunction()

# rondo_add_inspector(<program>)
#
# Links the inspector, and keeps its panels beside a program, where F1 looks for them. rondo_add_game calls it.
function(rondo_add_inspector program)
    if(NOT TARGET rondo::inspector OR RONDO_SHIP)
        return()
    endif()
    target_link_libraries(${program} PRIVATE rondo::inspector)
    add_dependencies(${program} rondo::panels)
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:rondo::panels>)
    add_custom_command(
        TARGET ${program} POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:rondo::panels> $<TARGET_FILE_DIR:${program}>
        VERBATIM)
endfunction()

# Lists a game in <build>/games.txt, and makes `target` a part of rondo_games. By those the `rondo` command finds it.
function(rondo_list_game name target)
    if(NOT TARGET rondo_games)
        add_custom_target(rondo_games)
        file(WRITE ${CMAKE_BINARY_DIR}/games.txt "")
    endif()
    add_dependencies(rondo_games ${target})
    file(APPEND ${CMAKE_BINARY_DIR}/games.txt "${name}\n")
endfunction()

# rondo_add_game(<name> SOURCES <file>... [ASSETS <folder>...] [ICON <picture>] [TITLE <text>])
#
# Builds <build>/games/<name>/<name>, with its assets.pak beside it, and links to it from <build>/bin/<name>. Under
# Emscripten it builds a static site instead: see RondoSite.cmake. ICON and TITLE are what Windows shows of the program.
function(rondo_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ICON;TITLE" "ASSETS;SOURCES")
    if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "usage: rondo_add_game(<name> SOURCES <file>... [ASSETS <folder>...] [ICON <picture>] [TITLE <text>])")
    endif()

    set(folder ${CMAKE_BINARY_DIR}/games/${name})
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE rondo::app)
    # A generator expression keeps multi-configuration generators from adding a folder of their own.
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${folder}> CXX_SCAN_FOR_MODULES OFF)
    rondo_identify(${name})
    rondo_add_checksum(${name} ${arg_SOURCES})
    rondo_add_inspector(${name})
    rondo_precompile(${name})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT RONDO_SHIP)
        # So that --check-determinism sees a float that does not fit its integer. rondo::sim has the function it calls.
        target_compile_options(${name} PRIVATE -fsanitize=float-cast-overflow)
    endif()
    if(RONDO_HUNT AND NOT RONDO_SHIP)
        rondo_prepare_for_hunt(${name})
    endif()
    if(WIN32)
        rondo_make_windows_game(${name} "${arg_TITLE}" "${arg_ICON}")
    endif()

    if(arg_ASSETS)
        rondo_cook(${name}_assets ASSETS ${arg_ASSETS} OUTPUT ${folder}/assets.pak)
        add_dependencies(${name} ${name}_assets)
        target_compile_definitions(${name} PRIVATE RONDO_HAS_PAK)
    endif()
    list(LENGTH arg_ASSETS folders)
    set(pak "$<$<BOOL:${folders}>:${folder}/assets.pak>")
    if(RONDO_SHIP OR EMSCRIPTEN)
        rondo_prepare_for_players(${name})
    endif()
    if(EMSCRIPTEN)
        rondo_add_site(${name} "${pak}")
        rondo_list_game(${name} ${name}_site)
        if(RONDO_SHIP)
            rondo_ship_site(${name})
        endif()
        return()
    endif()

    rondo_list_game(${name} ${name})
    if(RONDO_SHIP)
        rondo_ship_program(${name} "${pak}")
    elseif(arg_ASSETS)
        # Tells the game, when it is run from here, how to keep its pak cooked. It is no part of what players get.
        # A game for another system cannot start the cooker, and only follows its pak.
        rondo_make_absolute(arg_ASSETS)
        list(JOIN arg_ASSETS "\n" lines)
        set(live ${CMAKE_CURRENT_BINARY_DIR}/${name}.$<CONFIG>.live)
        file(GENERATE OUTPUT ${live} CONTENT "$<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:$<TARGET_FILE:rondo::tool>>\n${lines}\n")
        set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${live})
        add_custom_command(
            TARGET ${name} POST_BUILD
            COMMAND ${CMAKE_COMMAND} -E copy ${live} ${folder}/assets.live
            VERBATIM)
    endif()
    if(UNIX)
        file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
        file(CREATE_LINK ../games/${name}/${name} ${CMAKE_BINARY_DIR}/bin/${name} SYMBOLIC)
    endif()
endfunction()

# rondo_add_replay_tests(<game> <folder>)
#
# Makes a CTest case, <game>.replay.<name>, of each recording in a folder or beneath it. It fails if the replay diverges.
# A recording is a file that ends in .replay, or that begins as one does.
function(rondo_add_replay_tests game folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REGEX REPLACE "([][*?])" "[\\1]" literal_folder "${folder}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${literal_folder}/*")
    string(HEX RONDOREC magic)
    set(count 0)
    foreach(file IN LISTS files)
        if(NOT EXISTS "${folder}/${file}" OR file MATCHES "\\$<")
            message(FATAL_ERROR "${folder}: CMake cannot hold the name '${file}'; take any ; [ ] or $< out of it")
        endif()
        file(READ "${folder}/${file}" start LIMIT 8 HEX)
        if(NOT start STREQUAL magic AND NOT file MATCHES "\\.replay$")
            continue()
        endif()
        string(REGEX REPLACE "\\.replay$" "" name "${file}")
        add_test(NAME "${game}.replay.${name}" COMMAND ${game} --headless --replay "${folder}/${file}")
        set_tests_properties("${game}.replay.${name}" PROPERTIES LABELS replay)
        math(EXPR count "${count} + 1")
    endforeach()
    if(count EQUAL 0)
        message(WARNING "${folder}: has no recording to test ${game} with; make one with --record")
    endif()
endfunction()
