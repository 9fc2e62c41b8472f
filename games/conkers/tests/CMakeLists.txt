add_executable(conkers_rules game_test.cpp)
target_link_libraries(conkers_rules PRIVATE conkers_game)
add_dependencies(conkers_rules conkers_assets)
rondo_precompile(conkers_rules)
add_test(NAME conkers.rules COMMAND conkers_rules $<TARGET_FILE_DIR:conkers>/assets.pak)

# These fail if the game depends on anything outside its state, such as a static variable or the clock.
add_test(NAME conkers.determinism COMMAND conkers --headless --bot --ticks 900 --check-determinism)
add_test(NAME conkers.rollback COMMAND conkers --headless --bot --ticks 900 --check-rollback)
