# The game that `./dev check browser` asks its finer questions of. A desktop build has it only for clang-tidy.
set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)

set(sounds ${PROJECT_SOURCE_DIR}/examples/sounds/assets)
configure_file(${sounds}/zap.wav assets/zap.wav COPYONLY)
configure_file(${sounds}/motor.wav assets/music/motor.wav COPYONLY)
configure_file(${sounds}/chime.wav assets/far/chime.wav COPYONLY)
configure_file(probe/rondo.json assets/rondo.json COPYONLY)
configure_file(probe/strings.csv assets/strings.csv COPYONLY)
rondo_add_game(browser_probe SOURCES probe/main.cpp ASSETS ${CMAKE_CURRENT_BINARY_DIR}/assets)

# streaming_test.js gives it assets of its own.
rondo_add_game(browser_streamer SOURCES streamer/main.cpp ASSETS ${CMAKE_CURRENT_BINARY_DIR}/assets)

# The README's game, linked for size as a project's is, for size_test.js.
if(EMSCRIPTEN)
    set(catch ${PROJECT_SOURCE_DIR}/examples/catch)
    rondo_add_game(first_game SOURCES ${catch}/main.cpp ASSETS ${catch}/assets)
endif()
