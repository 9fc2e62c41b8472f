if(NOT RONDO_GAMES)
    message(STATUS "Leaving out the tests of Conkers, since RONDO_GAMES is off")
    return()
endif()

# The game's own, which `rondo test` runs too.
add_subdirectory(${PROJECT_SOURCE_DIR}/games/conkers/tests own)

rondo_add_tests(
    conkers
    SOURCES match_test.cpp
    LIBRARIES conkers_game net_party
    DEPENDS conkers_assets
    DEFINES CONKERS_PAK="$<TARGET_FILE_DIR:conkers>/assets.pak")
