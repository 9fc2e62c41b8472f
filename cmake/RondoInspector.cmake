# Turns RONDO_INSPECTOR off where the inspector cannot be built.

if(CMAKE_CROSSCOMPILING OR RONDO_SHIP)
    set(RONDO_INSPECTOR OFF)
endif()
if(RONDO_INSPECTOR)
    # Not by its CMake package, which would also look for the libraries of back ends that Rondo does not use.
    find_path(IMGUI_INCLUDE_DIR imgui_internal.h PATH_SUFFIXES imgui)
    find_library(IMGUI_LIBRARY imgui)
    mark_as_advanced(IMGUI_INCLUDE_DIR IMGUI_LIBRARY)
    if(IMGUI_INCLUDE_DIR AND IMGUI_LIBRARY)
        file(STRINGS ${IMGUI_INCLUDE_DIR}/imgui.h imgui_version REGEX "^#define IMGUI_VERSION_NUM +192[0-9][0-9]")
    endif()
    if(NOT imgui_version)
        message(STATUS "Leaving out the inspector, since Dear ImGui 1.92 was not found; install it, or set RONDO_INSPECTOR=OFF")
        set(RONDO_INSPECTOR OFF)
    endif()
endif()
