#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/scene/entities/events.hpp>

namespace rondo::detail {

EventId EventSchedule::add(Instant due) {
    entries_.push_back({due, ++sent_});
    return {sent_};
}

std::optional<std::size_t> EventSchedule::find(EventId id) const {
    const auto found = std::ranges::lower_bound(entries_, id.serial, {}, &Entry::serial);
    if (found == entries_.end() || found->serial != id.serial || !found->waiting) return {};
    return found - entries_.begin();
}

std::vector<EventId> EventSchedule::due(const Clocks& now) const {
    std::vector<std::pair<std::int64_t, std::uint32_t>> order;
    for (const Entry& entry : entries_) {
        const Duration late = now.since(entry.due);
        if (entry.waiting && late >= Duration{}) order.emplace_back(-late.flicks, entry.serial);
    }
    compact_sort(order);
    std::vector<EventId> ids;
    ids.reserve(order.size());
    for (const auto& [earliness, serial] : order) ids.push_back({serial});
    return ids;
}

void EventSchedule::deliver(const Clocks& now, std::vector<Boxed>& events, Callback<Boxed&> receive) {
    // Ids outlive anything that `receive` does to this queue, even assigning a new one to it.
    for (const EventId id : due(now)) {
        const auto place = find(id);
        if (!place) continue;
        close(*place);
        Boxed event = std::move(events[*place]);
        receive(event);
    }
    std::size_t kept = 0;
    for (std::size_t place = 0; place < events.size(); ++place) {
        if (waiting(place) && kept++ != place) events[kept - 1] = std::move(events[place]);
    }
    events.resize(kept);
    std::erase_if(entries_, [](const Entry& entry) { return !entry.waiting; });
}

Type event_list_type(TypeRef optional) {
    using Boxes = std::vector<Boxed>;
    return container_type({.kind = Type::Kind::list,
                           .size = sizeof(Boxes),
                           .element = optional,
                           .writable = true,
                           .count = count_elements<Boxes>,
                           .walk = walk_elements<Boxes>,
                           .fill = fill_elements<Boxes, Boxed>});
}

Type event_optional_type(TypeRef variant, decltype(Type::fill) fill) {
    const auto count = [](const void* event) -> std::size_t {
        return static_cast<const Boxed*>(event)->get() != nullptr ? 1 : 0;
    };
    const auto walk = [](const void* event, RunVisitor visit) {
        if (static_cast<const Boxed*>(event)->get() != nullptr) visit(event, 1);
    };
    return container_type({.kind = Type::Kind::optional,
                           .size = sizeof(Boxed),
                           .element = variant,
                           .writable = true,
                           .count = count,
                           .walk = walk,
                           .fill = fill});
}

Type event_variant_type(EventKinds kinds, decltype(Type::count) kind, decltype(Type::fill) fill) {
    Type type{.kind = Type::Kind::variant, .name = "variant", .size = sizeof(Boxed)};
    for (; *kinds != nullptr; ++kinds) add_alternative(type, (*kinds)->type());
    type.count = kind;
    type.walk = [](const void* event, RunVisitor visit) { visit(static_cast<const Boxed*>(event)->get(), 1); };
    type.fill = fill;
    return type;
}

void fill_event_optional(void* event, const BoxType& first_kind, std::size_t count, ElementFiller set) {
    if (count > 0) set(&(*static_cast<Boxed*>(event) = Boxed(first_kind)));
    if (count == 0 || set.drops()) *static_cast<Boxed*>(event) = Boxed();
}

void fill_event_variant(void* event, const BoxType& kind, ElementFiller set) {
    set((*static_cast<Boxed*>(event) = Boxed(kind)).get());
}

std::size_t kind_of_event(const void* event, EventKinds kinds) {
    std::size_t kind = 0;
    while (!static_cast<const Boxed*>(event)->holds(kinds[kind]->tag)) ++kind;
    return kind;
}

}  // namespace rondo::detail
