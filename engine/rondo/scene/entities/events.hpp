#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <rondo/base/time/time.hpp>

namespace rondo {

/// Names one sent event, so that it can be cancelled. The default names none.
struct EventId {
    std::uint32_t serial = 0;

    friend constexpr bool operator==(EventId, EventId) = default;
};

namespace detail {

/// When each event of an `Events` is due: all of it that does not depend on their types.
class EventSchedule {
public:
    /// Adds an entry after the last.
    EventId add(Instant due);
    /// The place of an event that is still to come.
    [[nodiscard]] std::optional<std::size_t> find(EventId id) const;
    /// The events that are due, earliest first, and in the order sent among equals.
    [[nodiscard]] std::vector<EventId> due(const Clocks& now) const;

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool waiting(std::size_t place) const { return entries_[place].waiting; }
    /// Marks an event as delivered or cancelled, and says whether it was waiting.
    bool close(std::size_t place) { return std::exchange(entries_[place].waiting, false); }
    /// Forgets the closed entries.
    void compact();

    void reflect(auto& field) {
        field("entries", entries_);
        field("sent", sent_);
    }

private:
    struct Entry {
        Instant due{};
        std::uint32_t serial = 0;
        bool waiting = true;
    };

    std::vector<Entry> entries_;
    std::uint32_t sent_ = 0;
};

}  // namespace detail

/// A scene's field of messages to itself. At the start of each tick the engine hands those that are due to the scene's
/// `on(Tick&, Kind)`, earliest first. They are data, so they freeze, rewind and save with the scene.
template <class... Kinds>
class Events {
public:
    /// Sends an event that is due now: it is the first thing that the next tick does.
    EventId send(const Step& now, std::variant<Kinds...> event) { return send(now, Duration{}, std::move(event)); }
    /// Sends an event that is due after a delay.
    EventId send(const Step& now, Duration delay, std::variant<Kinds...> event, Clock clock = Clock::scene) {
        events_.emplace_back(std::move(event));
        return schedule_.add(now.clocks.now(clock) + delay);
    }

    /// Stops an event, and says whether it was still to come.
    bool cancel(EventId id) {
        const auto place = schedule_.find(id);
        return place && schedule_.close(*place);
    }
    /// Stops every event of a kind.
    template <class Kind>
    void cancel() {
        for (std::size_t place = 0; place < events_.size(); ++place) {
            if (holds<Kind>(place)) schedule_.close(place);
        }
    }

    /// Whether an event is still to come.
    [[nodiscard]] bool pending(EventId id) const { return schedule_.find(id).has_value(); }
    /// Whether any event of a kind is.
    template <class Kind>
    [[nodiscard]] bool pending() const {
        for (std::size_t place = 0; place < events_.size(); ++place) {
            if (schedule_.waiting(place) && holds<Kind>(place)) return true;
        }
        return false;
    }

    /// Calls `receive(event)` for each that is due. A scene's fields need no call; one in an entity, say, does.
    void deliver(const Step& now, auto&& receive) {
        // Ids outlive anything that `receive` does to this queue, even assigning a new one to it.
        for (const EventId id : schedule_.due(now)) {
            const auto place = schedule_.find(id);
            if (!place) continue;
            schedule_.close(*place);
            if (auto event = std::move(events_[*place])) std::visit(receive, *event);
        }
        std::size_t kept = 0;
        for (std::size_t place = 0; place < events_.size(); ++place) {
            if (schedule_.waiting(place) && kept++ != place) events_[kept - 1] = std::move(events_[place]);
        }
        events_.resize(kept);
        schedule_.compact();
    }

    /// Whether what a save held makes a queue.
    [[nodiscard]] bool well_formed() const { return events_.size() == schedule_.size(); }
    void reflect(auto& field) {
        field("events", events_);
        field("schedule", schedule_);
    }

private:
    template <class Kind>
    [[nodiscard]] bool holds(std::size_t place) const {
        return events_[place] && std::holds_alternative<Kind>(*events_[place]);
    }

    std::vector<std::optional<std::variant<Kinds...>>>
        events_;  // empty if a save had a kind that has since been removed
    detail::EventSchedule schedule_;
};

}  // namespace rondo
