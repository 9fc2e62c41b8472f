cmake_minimum_required(VERSION 3.29...4.4)
project(Game VERSION 1.0.0 LANGUAGES CXX)
find_package(rondo REQUIRED)

# Every .cpp file under src/ is a part of the game, and every file under assets/ is cooked for it. On Windows, icon.png is its icon.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
rondo_add_game(game SOURCES ${sources} ASSETS assets)

enable_testing()

# The test includes src/main.cpp, and links the rest.
list(FILTER sources EXCLUDE REGEX "/src/main\\.cpp$")
add_executable(game_test tests/game_test.cpp ${sources})
target_include_directories(game_test PRIVATE src)
target_link_libraries(game_test PRIVATE rondo::app)
rondo_precompile(game_test)
add_test(NAME rules COMMAND game_test)

# Fails if the game depends on anything outside its state, such as a static variable or the clock.
add_test(NAME determinism COMMAND game --headless --ticks 600 --check-determinism)

# Plays the game by itself for a few seconds, and fails at any fault. Copy a finding into tests/findings/ to keep it as a test.
rondo_add_hunt_tests(game FINDINGS tests/findings)
