# The build in which `rondo hunt` hunts Rondo's own games, examples and planted bugs. They are built as a user's project
# is, on the libraries of the build that the command belongs to.

find_package(rondo REQUIRED)
include(RondoOwnBuild)
set(RONDO_TESTS OFF)

block()
    set(CMAKE_UNITY_BUILD ${RONDO_UNITY})
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
    add_compile_options(${rondo_joined})
    rondo_add_folders(games)
endblock()
block()
    set(RONDO_PRECOMPILE ON)
    add_subdirectory(examples)
endblock()
add_subdirectory(tests/hunt/planted)
