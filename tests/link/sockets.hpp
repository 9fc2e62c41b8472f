#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <thread>

#include <rondo/link/open_link.hpp>

#include "link/seat.hpp"

namespace linked {

/// Seats on real sockets, all polled by the test's thread.
class Sockets {
public:
    /// False after twenty seconds.
    bool until(const std::function<bool()>& done) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        while (!done()) {
            if (std::chrono::steady_clock::now() > deadline) return false;
            for (Seat& seat : seats) seat.poll();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return true;
    }

    /// Each returns once the seat is in, or has been refused.
    Seat& host(std::string_view where) { return add(detail::host_link(where)); }
    Seat& join(std::string_view invitation) { return add(detail::join_link(invitation, {})); }

    /// Whether a datagram of the largest size gets from each open seat to each other.
    bool all_hear_each_other() {
        const std::string words(Transport::max_datagram, 'x');
        for (Seat& seat : seats) seat.got.clear();
        return until([&] {
            bool all = true;
            for (Seat& from : seats) {
                for (Seat& to : seats) {
                    if (&from == &to || !is_open(from) || !is_open(to) ||
                        std::ranges::count(to.got[from.id], words) > 0)
                        continue;
                    from.say(to, words);
                    all = false;
                }
            }
            return all;
        });
    }

    std::deque<Seat> seats;

private:
    static bool is_open(const Seat& seat) { return seat.link && seat.closed.empty(); }

    Seat& add(Expected<std::unique_ptr<Transport>> link) {
        Seat& seat = seats.emplace_back();
        if (!link) seat.closed = link.error().message;
        if (link) seat.link = std::move(*link);
        until([&] { return seat.id != 0 || !seat.closed.empty(); });
        return seat;
    }
};

}  // namespace linked
