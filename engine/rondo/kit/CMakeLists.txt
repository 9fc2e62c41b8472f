rondo_add_sources(rondo_sim NESTED)
# Apart, so that a game that has no dialogue links none of its code.
file(GLOB_RECURSE dialogue dialogue/*.cpp)
set_source_files_properties(${dialogue} TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP dialogue)
file(GLOB_RECURSE ui ui/*.cpp)
set_source_files_properties(${ui} TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP ui)
