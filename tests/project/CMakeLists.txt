# Every object of rondo::sim, linked with nothing else.
add_executable(sim_alone sim_alone.cpp)
target_link_libraries(sim_alone PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,rondo::sim>)

add_executable(steam_game steam/main.cpp)
target_include_directories(steam_game PRIVATE steam)
target_link_libraries(steam_game PRIVATE rondo::app)
target_compile_options(steam_game PRIVATE ${rondo_unoptimised})

rondo_add_tests(
    project
    SOURCES compile_errors_test.cpp dev_test.cpp docs_test.cpp jobs_test.cpp kept_build_test.cpp layers_test.cpp
            linked_windows_test.cpp package_test.cpp portability_test.cpp stand_in.cpp steam_test.cpp
    DEPENDS rondo_tool sim_alone steam_game
    DEFINES
        SOURCE_DIR="${PROJECT_SOURCE_DIR}" SIM_ALONE="$<TARGET_FILE:sim_alone>" COMPILER="${CMAKE_CXX_COMPILER}"
        RONDO="$<TARGET_FILE:rondo_tool>" STEAM_GAME="$<TARGET_FILE:steam_game>"
        PFR_DIR="$<TARGET_PROPERTY:BoostPFR::headers,INTERFACE_INCLUDE_DIRECTORIES>"
        FMT_DIR="$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>")
