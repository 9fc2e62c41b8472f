// What a relay on one thread adds to a datagram's way, over the loopback, while a second thread plays all the seats.
#include <array>
#include <thread>

#include <netinet/in.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include <rondo/link/protocol/packets.hpp>
#include <rondo/link/relay.hpp>

#include "relay/crowd.hpp"
#include "support/report.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail::wire;
using bench::Delays;
using bench::Load;

constexpr double seconds = 3;
constexpr double target_ms = 5;

// The kernel likes to wake a thread on the core of the one that has sent to it, where it then waits for its turn.
void keep_to_core(int nth) {
    static const cpu_set_t allowed = [] {
        cpu_set_t cores{};
        sched_getaffinity(0, sizeof cores, &cores);
        return cores;
    }();
    cpu_set_t one{};
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed) && nth-- == 0) CPU_SET(core, &one);
    }
    if (sched_setaffinity(0, sizeof one, &one) != 0) exit_with({"this benchmark needs two cores"});
}

// Passes each datagram to the port that it names, and checks nothing.
class BareForwarder {
public:
    BareForwarder() {
        const int room = 4 << 20;
        setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &room, sizeof room);
        socklen_t size = sizeof address_;
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        if (bind(socket_, address, size) != 0 || getsockname(socket_, address, &size) != 0) exit_with({"no UDP port"});
        thread_ = std::thread([this] { serve(); });
    }
    BareForwarder(const BareForwarder&) = delete;
    BareForwarder& operator=(const BareForwarder&) = delete;
    ~BareForwarder() {
        shutdown(socket_, SHUT_RD);
        thread_.join();
        close(socket_);
    }
    [[nodiscard]] std::uint16_t port() const { return ntohs(address_.sin_port); }

private:
    void serve() const {
        keep_to_core(1);
        std::array<std::byte, max_packet> in;
        Bytes out;
        for (long size = 0; (size = recv(socket_, in.data(), in.size(), 0)) > 0;) {
            for (ByteView rest = std::span(in).subspan(1, size - 1); const auto piece = take_piece(rest); out.clear()) {
                sockaddr_in to = address_;
                to.sin_port = htons(detail::ByteReader(piece->sealed).get<std::uint16_t>());
                append_piece(out, *piece);
                sendto(socket_, out.data(), out.size(), 0, reinterpret_cast<sockaddr*>(&to), sizeof to);
            }
        }
    }

    int socket_ = socket(AF_INET, SOCK_DGRAM, 0);
    sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    std::thread thread_;
};

Delays through_relay(const Load& load, std::uint16_t bare_port = 0) {
    Expected<Relay> relay = Relay::open({.listen = "127.0.0.1:0", .max_rooms = 10'000, .max_connections = 40'000});
    if (!relay) exit_with(relay.error());
    // The CPU time of each tenth of a second.
    std::vector<double> used;
    std::jthread thread([&](const std::stop_token& stop) {
        keep_to_core(1);
        relay->run([&] { return used.push_back(bench::thread_seconds()), stop.stop_requested(); });
    });
    const Delays delays = measure(load, relay->url(), seconds, bare_port);
    thread = {};
    double busiest = 0;
    for (std::size_t i = 20; i < used.size(); ++i) busiest = std::max(busiest, (used[i] - used[i - 20]) / 2);
    if (bare_port == 0) {
        log_line(
            "{} rooms at {} Hz: median {:.2f} ms, p99 {:.2f} ms, {:.2f}% lost, {:.0f}% of a core; {:.0f}% of the load "
            "was sent",
            load.rooms, load.rate, delays.median_ms, delays.p99_ms, 100 * delays.lost, 100 * busiest,
            100 * delays.offered);
    }
    return delays;
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"udp", "websocket", "bundled", "capacity"});
    keep_to_core(0);
    const auto time = [&](std::string_view name, const Load& load) {
        if (!report.wants(name)) return;
        const Delays ours = through_relay(load);
        if (ours.lost > 0.001 || ours.offered < 0.99) log_line("warning: {} has not carried the whole load", name);
        const BareForwarder bare;
        const Delays least = through_relay({load.rooms, load.rate, load.bytes}, bare.port());
        report.print(name, "ms at the 99th percentile",
                     {{"rondo", ours.p99_ms}, {"limit", least.p99_ms, "a bare loop of recv and sendto"}});
    };
    time("udp", {});
    time("websocket", {.by_websocket = true});
    time("bundled", {.rate = 60, .bytes = 30});

    if (!report.wants("capacity")) return 0;
    int carried = 0;
    for (int rooms = 150; rooms <= 2000; carried = rooms, rooms += 50) {
        const Delays delays = through_relay({.rooms = rooms});
        if (delays.p99_ms > target_ms || delays.lost > 0.001 || delays.offered < 0.99) break;
    }
    log_line("it carries {} rooms within {} ms", carried, target_ms);
    if (carried > 0) report.print("capacity", "cores for 1,000 rooms", {{"rondo", 1000.0 / carried}});
    return 0;
}
