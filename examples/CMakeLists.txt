# An example is a folder with a main.cpp, and perhaps assets/. One that needs more has a CMakeLists.txt.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
file(GLOB extras CONFIGURE_DEPENDS LIST_DIRECTORIES true */assets */CMakeLists.txt)  # so that adding one is noticed
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(EXISTS ${folder}/CMakeLists.txt)
        add_subdirectory(${name})
    elseif(EXISTS ${folder}/assets)
        rondo_add_game(${name} SOURCES ${main} ASSETS ${folder}/assets)
    else()
        rondo_add_game(${name} SOURCES ${main})
    endif()
endforeach()
