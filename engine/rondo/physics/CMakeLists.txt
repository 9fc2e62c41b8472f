target_sources(
    rondo_sim
    PRIVATE body_groups.cpp bounds_tree.cpp broad_phase.cpp colliders.cpp contact_view.cpp contacts.cpp energy.cpp
            island.cpp islands.cpp paths.cpp shape.cpp slide.cpp solver.cpp squeeze.cpp stage.cpp sweeper.cpp
            tile_grid.cpp)
