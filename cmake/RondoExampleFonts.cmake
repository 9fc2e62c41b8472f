# The examples take their fonts from the machine's packages, so that none is kept in the repository.

# rondo_example_font(<file in the build folder> <font's file name> [FACE <index>] [CUT_TO <text file>...])
#
# Puts a font among an example's assets. CUT_TO keeps only the characters of some files, for a small download. An example
# whose font is not installed shows boxes in its place.
function(rondo_example_font output name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" FACE CUT_TO)
    string(MAKE_C_IDENTIFIER RONDO_FONT_${name} font)
    if(NOT ${font})
        unset(${font} CACHE)  # it may have been installed since
    endif()
    find_file(${font} ${name} PATHS /usr NO_CMAKE_FIND_ROOT_PATH
              PATH_SUFFIXES ../fonts share/fonts/truetype/inconsolata share/fonts/truetype/noto share/fonts/opentype/noto
                            share/fonts/noto share/fonts/noto-cjk)
    find_program(RONDO_HB_SUBSET hb-subset NO_CMAKE_FIND_ROOT_PATH)
    mark_as_advanced(${font} RONDO_HB_SUBSET)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
    if(NOT ${font})
        message(STATUS "${name} was not found; on Debian: apt-get install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji")
    elseif(NOT arg_CUT_TO OR NOT RONDO_HB_SUBSET)
        configure_file(${${font}} ${output} COPYONLY NO_SOURCE_PERMISSIONS)
    else()
        list(TRANSFORM arg_CUT_TO PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_CUT_TO})
        set(text "")
        foreach(file IN LISTS arg_CUT_TO)
            file(READ ${file} more)
            string(APPEND text "${more}")
        endforeach()
        if(NOT DEFINED arg_FACE)
            set(arg_FACE 0)
        endif()
        cmake_path(GET output FILENAME part)
        set(part ${CMAKE_CURRENT_BINARY_DIR}/${part})
        file(WRITE ${part}.txt "${text}")
        execute_process(COMMAND ${RONDO_HB_SUBSET} ${${font}} --face-index=${arg_FACE} --text-file=${part}.txt --name-IDs=*
                                --unicodes+=E32,E4D  # Thai's sara am is shaped as these two
                                --output-file=${part} COMMAND_ERROR_IS_FATAL ANY)
        cmake_path(GET output PARENT_PATH folder)
        file(MAKE_DIRECTORY ${folder})
        file(COPY_FILE ${part} ${output} ONLY_IF_DIFFERENT)
    endif()
endfunction()
