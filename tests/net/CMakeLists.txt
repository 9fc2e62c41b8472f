# The simulated network is optimised, since it plays whole matches.
add_library(net_party STATIC network.cpp party.cpp tug.cpp)
target_include_directories(net_party PUBLIC ..)
target_link_libraries(net_party PUBLIC rondo::sim)
rondo_join_sources(net_party)

rondo_add_tests(
    net
    SOURCES abuse_test.cpp known_faults_test.cpp match_test.cpp membership_test.cpp protocol_test.cpp seat_test.cpp
            untrusted_test.cpp
    LIBRARIES net_party)

if(RONDO_GAMES)
    # It takes minutes, so it is a program and not a test.
    find_package(Threads REQUIRED)
    add_executable(net_soak soak_main.cpp)
    target_link_libraries(net_soak PRIVATE net_party arena_game Threads::Threads)
    target_compile_definitions(net_soak PRIVATE ARENA_PAK="${CMAKE_BINARY_DIR}/games/arena/assets.pak")
    set_target_properties(net_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
    add_dependencies(net_soak arena_assets)
endif()
