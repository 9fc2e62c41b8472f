# The game itself needs only rondo::sim, so its tests run without a window.
add_library(arena_game STATIC actors.cpp bot.cpp look.cpp playing.cpp screens.cpp tables.cpp)
target_include_directories(arena_game PUBLIC ..)
target_link_libraries(arena_game PUBLIC rondo::sim)

rondo_add_game(arena SOURCES main.cpp ASSETS assets)
target_link_libraries(arena PRIVATE arena_game)
