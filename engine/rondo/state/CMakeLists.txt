find_package(BoostPFR REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED GLOBAL)

rondo_add_sources(rondo_sim NESTED)
target_link_libraries(rondo_sim PUBLIC BoostPFR::headers PRIVATE $<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>)
# At -O2 GCC leaves XXH3's inner loop rolled up, with its sums in memory, which halves its speed.
set_source_files_properties(binary/hash.cpp TARGET_DIRECTORY rondo_sim
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fpeel-loops>)
