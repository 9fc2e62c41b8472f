rondo_add_tests(
    app
    SOURCES engine_test.cpp pacing_test.cpp touch_overlay_test.cpp
    LIBRARIES rondo::app rondo_platform rondo_render rapidcheck)
