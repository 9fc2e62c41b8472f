#include <algorithm>
#include <thread>

#include <rondo/link/desktop/lookup.hpp>
#include <rondo/platform/network.hpp>

namespace rondo::detail::wire {
namespace {

Addresses ask_resolver(const std::string& host) {
    asio::io_context io;
    ErrorCode error;
    std::vector<IpAddress> found;
    for (const auto& entry : Tcp::resolver(io).resolve(host, "0", Tcp::resolver::numeric_service, error))
        found.insert(entry.endpoint().address().is_v4() ? found.begin() : found.end(), entry.endpoint().address());
    if (found.empty()) return fail("no such host is known; check the name and the network");
    return found;
}

}  // namespace

std::future<Addresses> look_up(const std::string& host) {
    std::promise<Addresses> answer;
    std::future<Addresses> future = answer.get_future();
    ErrorCode error;
    if (const IpAddress address = asio::ip::make_address(host, error); !error) {
        answer.set_value(std::vector{address});
    } else {
        std::thread([host, promised = std::move(answer)]() mutable {
            promised.set_value(ask_resolver(host));
        }).detach();
    }
    return future;
}

Expected<IpAddress> own_address(const Place& place) {
    const Addresses found = look_up(place.host).get();
    if (!found) return fail("{}: {}", place.authority(), found.error().message);
    return found->front();
}

Place as_others_see(Place place, const IpAddress& address, std::uint16_t port) {
    if (address.is_unspecified()) place.host = platform::local_address();
    place.port = port;
    return place;
}

}  // namespace rondo::detail::wire
