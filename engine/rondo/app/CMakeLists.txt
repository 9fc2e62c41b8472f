# Opening a pak is the one thing here that a test without a window needs.
target_sources(rondo_sim PRIVATE open_assets.cpp)

add_library(rondo_app STATIC accumulator.cpp engine.cpp engine_requests.cpp run.cpp touch_overlay.cpp user_data.cpp)
add_library(rondo::app ALIAS rondo_app)
target_link_libraries(rondo_app PUBLIC rondo::sim PRIVATE rondo_audio rondo_devtools rondo_platform rondo_render)
