# The game itself needs only rondo::sim, so its tests run without a window.
add_library(
    arena_game STATIC
    bot.cpp choosing.cpp combat.cpp controls.cpp effects.cpp enemy.cpp game.cpp hud.cpp level.cpp look.cpp loot.cpp
    menus.cpp online.cpp playing.cpp records.cpp scores.cpp senses.cpp settings.cpp ship.cpp tables.cpp waves.cpp)
target_include_directories(arena_game PUBLIC ..)
target_link_libraries(arena_game PUBLIC rondo::sim)
# Short files would each spend longer on the engine's headers than on themselves.
set_target_properties(arena_game PROPERTIES UNITY_BUILD ${RONDO_UNITY} UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(game.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

rondo_add_game(arena SOURCES main.cpp ASSETS assets ICON assets/ship.png TITLE Arena)
target_link_libraries(arena PRIVATE arena_game)
