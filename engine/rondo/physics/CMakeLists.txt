rondo_add_sources(rondo_sim NESTED)
# Its files are slow to optimise, so they are compiled apart, on as many cores as there are.
if(NOT RONDO_SIM_ONLY)
    file(GLOB_RECURSE sources *.cpp)
    set_source_files_properties(${sources} TARGET_DIRECTORY rondo_sim PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
