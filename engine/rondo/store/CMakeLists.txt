# What is in folder/ needs threads, and is part of rondo_app.
rondo_add_sources(rondo_sim)
