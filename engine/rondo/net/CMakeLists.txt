rondo_add_sources(rondo_sim NESTED)
