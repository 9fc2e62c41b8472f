include(RondoFindHeader)
rondo_find_header(BoostBeast BoostBeast::headers boost/beast/websocket/stream.hpp)
