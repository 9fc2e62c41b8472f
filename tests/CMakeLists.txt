find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
# Its headers use std::aligned_storage, which Clang reports at each template that a test instantiates.
target_compile_options(rapidcheck INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

add_library(test_support STATIC support/temp_dir.cpp)
if(NOT WIN32)
    target_sources(test_support PRIVATE support/shell.cpp support/x_server.cpp)
endif()
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC rondo::sim GTest::gtest GTest::gmock)

# Test code is mostly assertion macros: optimising it takes far longer than running it.
target_compile_options(test_support PRIVATE ${rondo_unoptimised} ${rondo_headers_as_system})
target_precompile_headers(test_support PRIVATE <rondo/sim.hpp> <gmock/gmock.h>)

# Has a target that links test_support compiled as that is.
function(rondo_compile_as_test target)
    target_compile_options(${target} PRIVATE ${rondo_unoptimised})
    target_precompile_headers(${target} REUSE_FROM test_support)
    rondo_join_sources(${target})
endfunction()

# What every test runs under: any word from Vulkan's validation layers ends it, and properties use a fixed seed.
set(test_environment RONDO_VULKAN_VALIDATION=1 RC_PARAMS=seed=1)

# rondo_add_tests(<name> SOURCES <file>... [LIBRARIES <target>...] [DEPENDS <target>...] [DEFINES <name=value>...]
#                 [HOST_SOURCES <file>...] [HOST_LIBRARIES <target>...] [HOST_DEPENDS <target>...] [HOST_DEFINES ...])
#
# Builds <name>_test, and makes each of its cases a CTest case with the label <name>. What is under HOST_ needs the
# cooker or a POSIX shell, and a build for Windows leaves it out.
function(rondo_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEPENDS;DEFINES;HOST_SOURCES;HOST_LIBRARIES;HOST_DEPENDS;HOST_DEFINES")
    if(NOT WIN32)
        foreach(part SOURCES LIBRARIES DEPENDS DEFINES)
            list(APPEND arg_${part} ${arg_HOST_${part}})
        endforeach()
    endif()
    add_executable(${name}_test ${arg_SOURCES})
    target_link_libraries(${name}_test PRIVATE test_support GTest::gtest_main ${arg_LIBRARIES})
    target_compile_definitions(${name}_test PRIVATE ${arg_DEFINES})
    rondo_compile_as_test(${name}_test)
    if(arg_DEPENDS)
        add_dependencies(${name}_test ${arg_DEPENDS})
    endif()
    if(CMAKE_CROSSCOMPILING)
        # One case for the whole program, since Wine takes longer to start than most cases do to run.
        add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
        set_tests_properties(${name} PROPERTIES LABELS ${name} ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)
        return()
    endif()
    set_target_properties(${name}_test PROPERTIES TEST_LAUNCHER "${CMAKE_COMMAND};-E;env;${test_environment}")
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES LABELS ${name})
endfunction()

if(WIN32)
    # The others need the cooker, or test the project's own tools.
    foreach(folder app assets base devtools drawing frame kit link particles physics platform replay scene state store)
        add_subdirectory(${folder})
    endforeach()
else()
    rondo_add_folders(.)
endif()
