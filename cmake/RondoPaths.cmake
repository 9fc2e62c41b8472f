# Keeps the folders of the machine that builds a game out of the game. They get in through __FILE__ and debug information.

# Sets `folders` to those that a compiler would name, and `names` to what it is to say in the place of each.
function(rondo_own_folders)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH rondo)
    get_target_property(headers rondo::sim INTERFACE_INCLUDE_DIRECTORIES)
    list(GET headers 0 headers)
    string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" headers "${headers}")
    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
    cmake_path(SET compiler NORMALIZE "${CMAKE_CXX_COMPILER}/../..")

    set(folders "${CMAKE_BINARY_DIR}" "${headers}" "${CMAKE_SOURCE_DIR}" "${rondo}")
    set(names build/ . . rondo/)
    foreach(prefix IN LISTS compiler prefixes CMAKE_PREFIX_PATH)
        string(REGEX REPLACE "/$" "" prefix "${prefix}")
        if(IS_ABSOLUTE "${prefix}" AND NOT prefix MATCHES "^/usr(/local)?$" AND NOT prefix IN_LIST folders)
            list(APPEND folders "${prefix}")
            list(APPEND names toolchain/)
        endif()
    endforeach()
    return(PROPAGATE folders names)
endfunction()

# Has these targets say src/main.cpp for a file of the project, and rondo/base/containers/pool.hpp for one of the engine.
function(rondo_use_relative_paths)
    rondo_own_folders()
    set(options "")
    foreach(folder name IN ZIP_LISTS folders names)
        string(REGEX REPLACE "^\\.$" "" name "${name}")
        list(APPEND options "-ffile-prefix-map=${folder}/=${name}")
    endforeach()
    # For sources that lie beside the project.
    cmake_path(GET CMAKE_SOURCE_DIR PARENT_PATH parent)
    if(NOT parent MATCHES "/$" AND NOT parent IN_LIST folders)
        list(APPEND options "-ffile-prefix-map=${parent}/=../")
    endif()
    # ccache hands the compiler Rondo's own sources by their way from the build folder.
    if(TARGET rondo_sim AND CMAKE_CXX_COMPILER_LAUNCHER)
        file(RELATIVE_PATH engine "${CMAKE_BINARY_DIR}" "${Rondo_SOURCE_DIR}/engine")
        list(APPEND options "-ffile-prefix-map=${engine}/=")
    endif()
    # The last that matches wins, so each folder must come before those inside it.
    list(TRANSFORM options REPLACE "/=([^=]*)$" "/\t\\1")
    list(SORT options)
    list(TRANSFORM options REPLACE "\t" "=")
    if(NOT MSVC)
        set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${options})
    endif()
endfunction()

# Does that for every target of a folder and those beneath it: a game's libraries end up in it too.
function(rondo_use_relative_paths_under directory)
    get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    rondo_use_relative_paths(${targets})
    get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        rondo_use_relative_paths_under("${child}")
    endforeach()
endfunction()
