# The programs of `./dev check determinism`. With RONDO_SIM_ONLY, the player is all that is built of the tests.

add_library(determinism_trial OBJECT trial.cpp)
target_include_directories(determinism_trial PUBLIC ..)
target_link_libraries(determinism_trial PUBLIC rondo::sim)

if(RONDO_SIM_ONLY)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/arena/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main.cpp$")
    add_library(arena_game STATIC ${sources})
    target_include_directories(arena_game PUBLIC ${PROJECT_SOURCE_DIR}/games)
    target_link_libraries(arena_game PUBLIC rondo::sim)
else()
    rondo_add_tests(determinism SOURCES trial_test.cpp LIBRARIES determinism_trial)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        # As rondo_add_game compiles a game.
        target_sources(determinism_test PRIVATE hazard_test.cpp)
        target_compile_options(determinism_test PRIVATE -fsanitize=float-cast-overflow)
    endif()
    add_executable(determinism_unpack unpack.cpp)
    target_link_libraries(determinism_unpack PRIVATE rondo::sim)
endif()

if(TARGET arena_game)
    add_executable(determinism_player foreign_names.cpp player.cpp sweep.cpp)
    target_link_libraries(determinism_player PRIVATE determinism_trial arena_game)
    set_target_properties(determinism_player PROPERTIES UNITY_BUILD ${RONDO_UNITY})
    if(EMSCRIPTEN)
        # With assertions it takes the system libraries that come ready built, and not others that take minutes.
        target_link_options(
            determinism_player
            PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME -sASSERTIONS -Wno-version-check)
    endif()
endif()
