# Run at install time, after all else of a game: refuses a package that would not start for a player, or that names the
# folders of the machine that built it.

cmake_policy(VERSION 3.29...4.4)

# Sets `glibc` to the oldest version that can load a file: the highest of the symbol versions that it asks for.
function(rondo_glibc_of file)
    execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${file}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE GLIBC_ABI_DT_RELR GLIBC_2.36 headers "${headers}")
    string(REGEX MATCHALL " GLIBC_[0-9.]+\n" versions "${headers}")
    list(TRANSFORM versions REPLACE "[^0-9.]" "")
    list(SORT versions COMPARE NATURAL)
    list(POP_BACK versions glibc)
    return(PROPAGATE glibc)
endfunction()

# rondo_check_package(GLIBC <version> FOLDERS <folder>... FILES <file>...)
function(rondo_check_package)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "GLIBC" "FOLDERS;FILES")
    list(TRANSFORM arg_FOLDERS REPLACE "([][+.*?^$()|\\\\])" "\\\\\\1")
    list(JOIN arg_FOLDERS "|" any_folder)
    set(faults "")
    foreach(file IN LISTS arg_FILES)
        file(READ "${file}" start LIMIT 4 HEX)
        if(start STREQUAL "7f454c46")
            rondo_glibc_of("${file}")
            if(glibc VERSION_GREATER arg_GLIBC)
                string(APPEND faults " ${file}: needs glibc ${glibc}, and a player may have ${arg_GLIBC}; build it with "
                                     "the pinned toolchain, or set RONDO_GLIBC to ${glibc} to leave such players out\n")
            endif()
        endif()
        # Not in the middle of a path, where a short one such as /src would be found by chance.
        file(STRINGS "${file}" found ENCODING UTF-8 REGEX "(^|[^A-Za-z0-9_./-])(${any_folder})/" LIMIT_COUNT 1)
        if(NOT found STREQUAL "")
            string(SUBSTRING "${found}" 0 300 found)
            string(APPEND faults " ${file}: names a folder of this machine, in '${found}'; use a relative path\n")
        endif()
    endforeach()
    if(faults)
        message(FATAL_ERROR "${faults}")
    endif()
endfunction()
