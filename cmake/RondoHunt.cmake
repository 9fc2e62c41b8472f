# How a project is built for `rondo hunt`, and the tests that run that command.

option(RONDO_HUNT "Build games for `rondo hunt`: with its search, sanitisers and counters in their code" OFF)

# Rondo's own libraries stay as they are, so a hunt's build compiles only the project. Code from a system header, as
# Rondo's headers are, has the sanitisers and no counters.
function(rondo_instrument_under directory)
    # Of UBSan, these are the checks that neither a crash nor AddressSanitizer makes needless. The others double a build's time.
    set(sanitizers
        -fsanitize=address,array-bounds,bool,enum,float-cast-overflow,integer-divide-by-zero,return,shift,signed-integer-overflow,unreachable)
    set(options
        ${sanitizers} -fno-sanitize-recover=all -fsanitize-address-use-after-return=never -D_GLIBCXX_ASSERTIONS
        -fprofile-instr-generate -fcoverage-mapping -fsanitize-coverage=func,inline-bool-flag,trace-cmp
        -fno-builtin-bcmp -fno-builtin-memcmp -fno-builtin-strcmp
        # So that each fault has its own line, and its whole stack.
        -gdwarf-4 -gline-tables-only -fdebug-info-for-profiling -fno-omit-frame-pointer -fno-optimize-sibling-calls
        "SHELL:-mllvm -enable-tail-merge=false")

    get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
        set_property(
            TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${sanitizers} -fprofile-instr-generate
                                             LINKER:--undefined=__llvm_profile_write_buffer)
    endforeach()
    get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        if(NOT child STREQUAL Rondo_SOURCE_DIR)
            rondo_instrument_under("${child}")
        endif()
    endforeach()
endfunction()

# With RONDO_HUNT on, makes a game one that `rondo hunt` can start. rondo_add_game calls it.
function(rondo_prepare_for_hunt program)
    if(NOT TARGET rondo::hunt OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        message(FATAL_ERROR "A hunt needs Linux and Clang, and this is ${CMAKE_CXX_COMPILER_ID} on ${CMAKE_SYSTEM_NAME}; "
                            "give the preset `hunt` that compiler")
    endif()
    target_link_libraries(${program} PRIVATE rondo::hunt)
    get_property(asked GLOBAL PROPERTY rondo_instrumented)
    if(NOT asked)
        set_property(GLOBAL PROPERTY rondo_instrumented ON)
        cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL rondo_instrument_under ${CMAKE_SOURCE_DIR})
    endif()
endfunction()

# rondo_add_hunt_tests(<game> [TICKS <count>] [FINDINGS <folder>])
#
# Makes the CTest case <game>.hunt, a short hunt that is the same each time, and a case <game>.finding.<name> of each
# folder in FINDINGS that has a script.txt. Each runs `rondo hunt`, which makes a build of its own.
function(rondo_add_hunt_tests game)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TICKS;FINDINGS" "")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "usage: rondo_add_hunt_tests(<game> [TICKS <count>] [FINDINGS <folder>])")
    endif()
    if(CMAKE_CROSSCOMPILING OR RONDO_SHIP OR RONDO_HUNT)
        return()
    endif()
    if(NOT DEFINED arg_TICKS)
        set(arg_TICKS 200000)
    endif()

    set(hunt rondo::tool hunt ${CMAKE_SOURCE_DIR} --game ${game})
    set(properties LABELS hunt RESOURCE_LOCK rondo_hunt_build)
    add_test(NAME ${game}.hunt COMMAND ${hunt} --ticks ${arg_TICKS} --jobs 1 -o ${CMAKE_BINARY_DIR}/findings/${game})
    set_tests_properties(${game}.hunt PROPERTIES ${properties})
    if(NOT arg_FINDINGS)
        return()
    endif()
    cmake_path(ABSOLUTE_PATH arg_FINDINGS NORMALIZE)
    string(REGEX REPLACE "([][*?])" "[\\1]" literal_folder "${arg_FINDINGS}")
    file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${arg_FINDINGS}" "${literal_folder}/*/script.txt")
    foreach(script IN LISTS scripts)
        cmake_path(GET script PARENT_PATH name)
        add_test(NAME "${game}.finding.${name}" COMMAND ${hunt} --play "${arg_FINDINGS}/${script}")
        set_tests_properties("${game}.finding.${name}" PROPERTIES ${properties})
    endforeach()
endfunction()
