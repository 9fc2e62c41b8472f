# A project of its own for `rondo run` and `rondo test`, and also a part of Rondo's build.
cmake_minimum_required(VERSION 3.29...4.4)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    project(Conkers VERSION 1.0.0 LANGUAGES CXX)
    find_package(rondo REQUIRED)
    list(APPEND CMAKE_MODULE_PATH ${rondo_MODULES}/..)
endif()

add_library(conkers_game STATIC src/balloon.cpp src/bot.cpp src/brawl.cpp src/game.cpp src/look.cpp src/menus.cpp
                                src/round.cpp src/stage.cpp)
target_include_directories(conkers_game PUBLIC src)
target_link_libraries(conkers_game PUBLIC rondo::sim)
rondo_precompile(conkers_game)

# The fonts for Arabic and Japanese are cut from the machine's own. They join the other assets in a folder of links.
include(RondoExampleFonts)
set(assets ${CMAKE_CURRENT_BINARY_DIR}/linked_assets)
file(REMOVE_RECURSE ${assets})
file(MAKE_DIRECTORY ${assets})
rondo_example_font(linked_assets/arabic.ttf NotoSansArabic-Bold.ttf CUT_TO assets/strings.csv)
rondo_example_font(linked_assets/japanese.otf NotoSansCJK-Bold.ttc CUT_TO assets/strings.csv)
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/assets assets/*)
foreach(entry IN LISTS entries)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/assets/${entry} ${assets}/${entry} SYMBOLIC)
endforeach()

rondo_add_game(conkers SOURCES src/main.cpp ASSETS ${assets} ICON assets/animals/bull.png TITLE Conkers)
target_link_libraries(conkers PRIVATE conkers_game)

if(PROJECT_NAME STREQUAL Conkers)
    enable_testing()
    add_subdirectory(tests)
endif()
