# Finds Box2D 2.4, for games that use it, and gives the target Box2D::box2d.
#
# It usually comes from the system, while the compiler has a sysroot of its own. So the target sees only links to its
# headers and library, and no system folder reaches the include path or the run path.
include(FindPackageHandleStandardArgs)

file(GLOB Box2D_SYSTEM_FOLDERS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-*)
find_path(Box2D_INCLUDE_DIR box2d/b2_world.h PATHS /usr/include /usr/local/include)
find_library(Box2D_LIBRARY box2d PATHS ${Box2D_SYSTEM_FOLDERS} /usr/lib64 /usr/lib /usr/local/lib)
mark_as_advanced(Box2D_INCLUDE_DIR Box2D_LIBRARY)
find_package_handle_standard_args(Box2D REQUIRED_VARS Box2D_LIBRARY Box2D_INCLUDE_DIR)

if(Box2D_FOUND AND NOT TARGET Box2D::box2d)
    block()
        set(links ${CMAKE_BINARY_DIR}/box2d)
        file(MAKE_DIRECTORY ${links}/include ${links}/lib)
        file(CREATE_LINK ${Box2D_INCLUDE_DIR}/box2d ${links}/include/box2d SYMBOLIC)
        # The loader asks for the library by a versioned name.
        file(GLOB versions ${Box2D_LIBRARY}*)
        foreach(version IN LISTS versions)
            cmake_path(GET version FILENAME name)
            file(CREATE_LINK ${version} ${links}/lib/${name} SYMBOLIC)
        endforeach()
        cmake_path(GET Box2D_LIBRARY FILENAME name)

        add_library(Box2D::box2d UNKNOWN IMPORTED GLOBAL)
        set_target_properties(Box2D::box2d PROPERTIES IMPORTED_LOCATION ${links}/lib/${name})
        target_include_directories(Box2D::box2d INTERFACE ${links}/include)
    endblock()
endif()
