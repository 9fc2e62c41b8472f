find_package(BoostPFR REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED GLOBAL)

rondo_add_sources(rondo_sim NESTED)
target_link_libraries(rondo_sim PUBLIC BoostPFR::headers PRIVATE $<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>)
