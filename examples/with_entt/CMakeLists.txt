find_package(EnTT QUIET)
if(NOT EnTT_FOUND)
    message(STATUS "EnTT was not found, so the example with_entt is left out")
    return()
endif()

rondo_add_game(with_entt SOURCES main.cpp)
target_link_libraries(with_entt PRIVATE EnTT::EnTT)
