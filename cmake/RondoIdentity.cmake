# What names a game's data folder when its code gives no `RunOptions::id`.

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
        file(COPY_FILE ${draft} ${file} RESULT read_only)
    endif()
    target_compile_definitions(${program} PRIVATE RONDO_PROJECT_ID="${id}")
endfunction()
