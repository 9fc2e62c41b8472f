rondo_add_tests(
    ui
    SOURCES drag_test.cpp focus_test.cpp layout_test.cpp players_test.cpp scroll_test.cpp slots_test.cpp theme_test.cpp
    LIBRARIES net_party rondo_cook rondo_render
    DEFINES SOURCE_DIR="${PROJECT_SOURCE_DIR}")
