include(RondoFindHeader)
rondo_find_header(BoostPFR BoostPFR::headers boost/pfr/core_name.hpp)
