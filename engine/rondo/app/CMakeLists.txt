target_sources(rondo_sim PRIVATE open_assets.cpp)
