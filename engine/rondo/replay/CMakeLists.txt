rondo_add_sources(rondo_sim NESTED)
set_source_files_properties(recording.cpp TARGET_DIRECTORY rondo_sim
                            PROPERTIES COMPILE_DEFINITIONS RONDO_VERSION="${PROJECT_VERSION}")
