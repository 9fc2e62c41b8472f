#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <rondo/base/time/time.hpp>
#include <rondo/state/reflect/boxed.hpp>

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

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool waiting(std::size_t place) const { return entries_[place].waiting; }
    /// Marks an event as delivered or cancelled, and says whether it was waiting.
    bool close(std::size_t place) { return std::exchange(entries_[place].waiting, false); }
    /// Hands each of `events` that is due to `receive`, and then forgets the closed entries and their events.
    void deliver(const Clocks& now, std::vector<Boxed>& events, Callback<Boxed&> receive);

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

    /// The events that are due, earliest first, and in the order sent among equals.
    [[nodiscard]] std::vector<EventId> due(const Clocks& now) const;

    std::vector<Entry> entries_;
    std::uint32_t sent_ = 0;
};

/// Ends in a null.
using EventKinds = const BoxType* const*;

/// The three tables of an `EventList`, and what they call. Each `event` is a `Boxed`.
[[nodiscard]] Type event_list_type(TypeRef optional);
[[nodiscard]] Type event_optional_type(TypeRef variant, decltype(Type::fill) fill);
[[nodiscard]] Type event_variant_type(EventKinds kinds, decltype(Type::count) kind, decltype(Type::fill) fill);
void fill_event_optional(void* event, const BoxType& first_kind, std::size_t count, ElementFiller set);
void fill_event_variant(void* event, const BoxType& kind, ElementFiller set);
[[nodiscard]] std::size_t kind_of_event(const void* event, EventKinds kinds);

/// Is hashed and stored as a `std::vector<std::optional<std::variant<Kinds...>>>`, which would take longer to compile
/// than all the rest of a scene.
template <class... Kinds>
struct EventList {
    std::vector<Boxed> all;  ///< One is empty if a save had a kind that has since been removed.

    static Type table(OwnTable /*tag*/) { return event_list_type(optional); }

private:
    static constexpr const BoxType* boxes[] = {&box_type<Kinds>..., nullptr};

    static const Type& optional() {
        static const Type type = event_optional_type(variant, fill_optional);
        return type;
    }
    static const Type& variant() {
        static const Type type = event_variant_type(boxes, kind, fill_variant);
        return type;
    }
    static void fill_optional(void* event, std::size_t count, ElementFiller set) {
        fill_event_optional(event, *boxes[0], count, set);
    }
    static void fill_variant(void* event, std::size_t index, ElementFiller set) {
        fill_event_variant(event, *boxes[index], set);
    }
    static std::size_t kind(const void* event) { return kind_of_event(event, boxes); }
};

}  // namespace detail

/// A scene's field of messages to itself. At the start of each tick the engine hands those that are due to the scene's
/// `on(Tick&, Kind)`, earliest first. They are data, so they freeze, rewind and save with the scene.
template <class... Kinds>
class Events {
public:
    /// Sends an event that is due now: it is the first thing that the next tick does.
    template <class Kind = std::variant<Kinds...>>
    EventId send(const Step& now, Kind event) {
        return send(now, Duration{}, std::move(event));
    }
    /// Sends an event that is due after a delay.
    template <class Kind = std::variant<Kinds...>>
    EventId send(const Step& now, Duration delay, Kind event, Clock clock = Clock::scene) {
        if constexpr (has<Kind>) {
            events_.all.push_back(detail::Boxed(detail::box_type<Kind>, detail::move_to_box(event)));
            return schedule_.add(now.clocks.now(clock) + delay);
        } else if constexpr (std::is_convertible_v<Kind, std::variant<Kinds...>>) {
            std::variant<Kinds...> one = std::move(event);
            return std::visit([&](auto& chosen) { return send(now, delay, std::move(chosen), clock); }, one);
        } else {
            static_assert(false, "Rondo: add this kind to the scene's Events<...> list.");
        }
    }

    /// Stops an event, and says whether it was still to come.
    bool cancel(EventId id) {
        const auto place = schedule_.find(id);
        return place && schedule_.close(*place);
    }
    /// Stops every event of a kind.
    template <class Kind>
    void cancel() {
        for (std::size_t place = 0; place < events_.all.size(); ++place) {
            if (holds<Kind>(place)) schedule_.close(place);
        }
    }

    /// Whether an event is still to come.
    [[nodiscard]] bool pending(EventId id) const { return schedule_.find(id).has_value(); }
    /// Whether any event of a kind is.
    template <class Kind>
    [[nodiscard]] bool pending() const {
        for (std::size_t place = 0; place < events_.all.size(); ++place) {
            if (schedule_.waiting(place) && holds<Kind>(place)) return true;
        }
        return false;
    }

    /// Calls `receive(event)` for each that is due. A scene's fields need no call; one in an entity, say, does.
    void deliver(const Step& now, auto&& receive) {
        schedule_.deliver(now, events_.all, [&](detail::Boxed& event) {
            ((event.holds(&detail::type_tag<Kinds>) ? void(receive(*static_cast<Kinds*>(event.get()))) : void()), ...);
        });
    }

    /// Whether what a save held makes a queue.
    [[nodiscard]] bool well_formed() const { return events_.all.size() == schedule_.size(); }
    void reflect(auto& field) {
        field("events", events_);
        field("schedule", schedule_);
    }

private:
    template <class Kind>
    static constexpr bool has = (std::is_same_v<Kind, Kinds> || ...);

    template <class Kind>
    [[nodiscard]] bool holds(std::size_t place) const {
        static_assert(has<Kind>, "Rondo: add this kind to the scene's Events<...> list.");
        return events_.all[place].holds(&detail::type_tag<Kind>);
    }

    detail::EventList<Kinds...> events_;
    detail::EventSchedule schedule_;
};

}  // namespace rondo
