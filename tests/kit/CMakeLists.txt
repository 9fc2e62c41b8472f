rondo_add_tests(
    kit
    SOURCES camera_test.cpp menu_players_test.cpp menu_test.cpp phrase_test.cpp question_test.cpp sealed_test.cpp
            sequence_test.cpp
    LIBRARIES rondo_cook rondo_render)
