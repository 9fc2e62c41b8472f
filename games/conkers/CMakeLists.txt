# A project of its own for `rondo run` and `rondo test`, and also a part of Rondo's build.
cmake_minimum_required(VERSION 3.29...4.4)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    project(Conkers VERSION 1.0.0 LANGUAGES CXX)
    find_package(rondo REQUIRED)
endif()

add_library(conkers_game STATIC src/balloon.cpp src/bot.cpp src/brawl.cpp src/game.cpp src/look.cpp src/menus.cpp
                                src/round.cpp src/stage.cpp)
target_include_directories(conkers_game PUBLIC src)
target_link_libraries(conkers_game PUBLIC rondo::sim)
rondo_precompile(conkers_game)

rondo_add_font(fonts/arabic.ttf NotoSansArabic-Bold.ttf CUT_TO assets/strings.csv OPTIONAL)
rondo_add_font(fonts/japanese.otf NotoSansCJK-Bold.ttc CUT_TO assets/strings.csv OPTIONAL)
rondo_add_game(conkers SOURCES src/main.cpp ASSETS assets ${CMAKE_CURRENT_BINARY_DIR}/fonts ICON assets/animals/bull.png
               TITLE Conkers)
target_link_libraries(conkers PRIVATE conkers_game)

if(PROJECT_NAME STREQUAL Conkers)
    enable_testing()
    add_subdirectory(tests)
    rondo_add_hunt_tests(conkers TICKS 20000)
endif()
