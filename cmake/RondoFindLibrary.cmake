# rondo_find_library(<package> <target> <header> <library>...)
#
# The body of a find module for a C library whose CMake package is missing, or cannot be loaded, in some
# distributions. The target links all of the libraries.
include(FindPackageHandleStandardArgs)

macro(rondo_find_library package target header)
    find_path(${package}_INCLUDE_DIR ${header})
    set(${package}_VARS ${package}_INCLUDE_DIR)
    set(${package}_LIBRARIES "")
    foreach(library ${ARGN})
        find_library(${package}_${library}_LIBRARY NAMES ${library} lib${library})
        list(APPEND ${package}_VARS ${package}_${library}_LIBRARY)
        list(APPEND ${package}_LIBRARIES ${${package}_${library}_LIBRARY})
    endforeach()
    mark_as_advanced(${${package}_VARS})
    find_package_handle_standard_args(${package} REQUIRED_VARS ${${package}_VARS})
    if(${package}_FOUND AND NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        target_include_directories(${target} INTERFACE ${${package}_INCLUDE_DIR})
        target_link_libraries(${target} INTERFACE ${${package}_LIBRARIES})
    endif()
endmacro()
