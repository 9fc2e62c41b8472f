option(RONDO_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

add_library(fuzz_driver STATIC driver.cpp)
target_link_libraries(fuzz_driver PUBLIC rondo::sim)
add_custom_target(rondo_fuzzers)

# rondo_add_fuzzer(<name> [LIBRARIES <target>...])
#
# Builds <name>.cpp as <name>_fuzz. Without libFuzzer that is a test, which reads damaged copies of seeds/<name>/.
function(rondo_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
    add_executable(${name}_fuzz ${name}.cpp)
    target_link_libraries(${name}_fuzz PRIVATE rondo::sim ${arg_LIBRARIES})
    target_include_directories(${name}_fuzz PRIVATE ..)
    add_dependencies(rondo_fuzzers ${name}_fuzz)
    if(RONDO_LIBFUZZER)
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(${name}_fuzz PRIVATE fuzz_driver)
        target_compile_options(${name}_fuzz PRIVATE ${unoptimised})
        add_test(NAME Fuzz.${name} COMMAND ${name}_fuzz ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
        set_tests_properties(Fuzz.${name} PROPERTIES LABELS fuzz)
    endif()
endfunction()

rondo_add_fuzzer(script LIBRARIES rondo_devtools)
