# The game itself needs only rondo::sim, so its tests run without a window.
add_library(
    lantern_game STATIC
    controls.cpp ending.cpp hero.cpp house.cpp hud.cpp landmarks.cpp level.cpp look.cpp menus.cpp old_saves.cpp
    speech.cpp things.cpp works.cpp)
target_include_directories(lantern_game PUBLIC ..)
target_link_libraries(lantern_game PUBLIC rondo::sim)

rondo_add_game(lantern SOURCES main.cpp ASSETS assets ICON assets/faces/pim.png TITLE Lantern)
target_link_libraries(lantern PRIVATE lantern_game)

if(RONDO_TESTS)
    add_library(lantern_bot STATIC replays/bot.cpp replays/route.cpp)
    target_link_libraries(lantern_bot PUBLIC lantern_game)
    add_executable(lantern_script replays/script.cpp)
    target_link_libraries(lantern_script PRIVATE lantern_bot)
endif()
