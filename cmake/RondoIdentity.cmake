# What names a game's data folder when its code gives no `RunOptions::id`, and what tells one version of it from another.

# rondo_identify(<program>)
#
# The id is made once and kept beside the CMakeLists.txt, in <program>.id, so that it outlives a new title, a new folder
# and a new machine. It is made from the folder's path, so a build machine that never keeps the file gets the same again.
function(rondo_identify program)
    set(file ${CMAKE_CURRENT_SOURCE_DIR}/${program}.id)
    if(EXISTS ${file})
        file(STRINGS ${file} id LIMIT_COUNT 1 REGEX "^[^#]" ENCODING UTF-8)
        string(STRIP "${id}" id)
        if(NOT id MATCHES "^[A-Za-z0-9_-]+$")
            message(FATAL_ERROR "${file}: needs one line of letters, digits, - and _; restore it, or delete it for a new id")
        endif()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    elseif(PROJECT_NAME STREQUAL Rondo)
        set(id rondo-${program})
    else()
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
        string(SHA256 salt "${CMAKE_CURRENT_SOURCE_DIR}/${program}")
        string(SUBSTRING ${salt} 0 12 salt)
        string(REGEX REPLACE "[^A-Za-z0-9_-]+" "-" id "${folder}-${salt}")
        set(draft ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${program}.id)
        file(WRITE ${draft} "# Names the folder of this game's saves. Commit it, and never change it.\n${id}\n")
        file(COPY_FILE ${draft} ${file} RESULT refusal)
        if(refusal)
            message(WARNING "${file}: cannot be written (${refusal}), so its id hangs on this path; give `run` an .id")
        else()
            message(STATUS "Made ${file}, which names the game's saves unless `run` has an .id; commit it")
        endif()
    endif()
    cmake_language(DEFER CALL rondo_refuse_stray_ids)
    target_compile_definitions(${program} PRIVATE RONDO_PROJECT_ID="${id}")
endfunction()

# A game that has been renamed would otherwise start afresh for its players, under a new id.
function(rondo_refuse_stray_ids)
    string(REGEX REPLACE "([][*?])" "[\\1]" folder "${CMAKE_CURRENT_SOURCE_DIR}")
    file(GLOB files "${folder}/*.id")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM LAST_ONLY name)
        file(STRINGS ${file} ours LIMIT_COUNT 1 REGEX "^# Names the folder of this game's saves")
        if(ours AND NOT TARGET ${name})
            message(FATAL_ERROR "${file}: is the id of no game. If ${name} has been renamed, move this file over the new "
                                "name's .id; if it is gone, delete the file")
        endif()
    endforeach()
endfunction()

# rondo_add_checksum(<program> <source>...)
#
# Links the checksum of the game's code, which the seats of a match compare. That is all the code in the project's folder,
# whichever target it is for, and those of the sources that lie elsewhere.
function(rondo_add_checksum program first)
    set(folder ${PROJECT_SOURCE_DIR})
    if(PROJECT_NAME STREQUAL Rondo)
        cmake_path(ABSOLUTE_PATH first NORMALIZE OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
    endif()
    set(others "")
    foreach(source IN ITEMS ${first} ${ARGN})
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(IS_PREFIX folder "${source}" inside)
        cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${source}" generated)
        if(NOT inside AND NOT generated AND EXISTS "${source}")
            list(APPEND others "${source}")
        endif()
    endforeach()

    set(file ${CMAKE_CURRENT_BINARY_DIR}/${program}_checksum.cpp)
    add_custom_command(
        OUTPUT ${file}
        COMMAND rondo::tool checksum ${folder} ${others} -o ${file} --depfile ${file}.d
        DEPFILE ${file}.d
        COMMENT "Taking the checksum of the code of ${program}"
        VERBATIM)
    target_sources(${program} PRIVATE ${file})
    set_source_files_properties(${file} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
