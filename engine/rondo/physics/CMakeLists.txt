target_sources(
    rondo_sim
    PRIVATE body_groups.cpp broad_phase.cpp contacts.cpp shape.cpp solver.cpp stage.cpp sweeper.cpp tile_grid.cpp)
