rondo_add_sources(rondo_sim NESTED)
# Apart, so that a game that has no rigid bodies links none of their code, and one with only fixed ones no solver.
file(GLOB shapes rigid/*.cpp)
file(GLOB solver rigid/step/*.cpp)
set_source_files_properties(${shapes} TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP rigid_shapes)
set_source_files_properties(${solver} TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP rigid_step)
set_source_files_properties(rigid/step/records.cpp TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP physics)
