#pragma once

#include <rondo/app/run.hpp>

namespace rondo::detail {

class Store;

/// Where the loop lets online play in. A program that never calls `start_online_play` links none of net/.
class OnlinePlay {
public:
    virtual ~OnlinePlay() = default;

    /// Is shown each request that the seat carries out.
    virtual void take(const Request& request) = 0;
    /// Hears the network, and runs a match's ticks. With `closing` it leaves the match, and the program is to end.
    [[nodiscard]] virtual Expected<> update(bool closing) = 0;
    /// Whether the world is a match's, or waits to be, so that the seat's own runner must leave it alone.
    [[nodiscard]] virtual bool has_world() const = 0;
    /// Whether that match goes on.
    [[nodiscard]] virtual bool running() const = 0;
    /// Whether the ticks that are being shown are long past, and should not be heard.
    [[nodiscard]] virtual bool catching_up() const = 0;
    [[nodiscard]] virtual float alpha() const = 0;
    /// Gives the store what is this seat's own, and says whether the world is a match's, which is not.
    [[nodiscard]] virtual bool note_shared(Store& store) const = 0;
    /// Says what a world that stands still is waiting for.
    virtual void draw(DrawList& list, const Catalog& assets) const = 0;

    /// Ends any match at once, and leaves its last confirmed world on show.
    virtual void stop() = 0;
    /// Gives the seat its own game back, to close.
    virtual void go_home() = 0;
};

}  // namespace rondo::detail
