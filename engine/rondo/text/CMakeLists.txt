include(RondoTextLibraries)

rondo_add_sources(rondo_sim NESTED)
target_sources(rondo_sim PRIVATE $<TARGET_OBJECTS:rondo_text_libraries>)
target_link_libraries(rondo_sim PRIVATE $<BUILD_LOCAL_INTERFACE:$<COMPILE_ONLY:rondo_text_libraries>>)

# Apart, so that a site whose fonts need no shaper links none of it.
file(GLOB shaping shaping/*.cpp)
set_source_files_properties(${shaping} TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP shaping)
set_source_files_properties(shaping/linked_shaper.cpp TARGET_DIRECTORY rondo_sim PROPERTIES UNITY_GROUP linked_shaper)
