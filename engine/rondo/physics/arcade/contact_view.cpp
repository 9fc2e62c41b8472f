#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/contacts.hpp>

namespace rondo {
namespace {

// Those of `contacts`, which are in order, between the body and the grid of `cell`. A grid is always `b`.
std::span<const BodyContact> with_same_grid(std::span<const BodyContact> contacts, const BodyContact& cell) {
    const auto body_and_grid = [](const BodyContact& contact) { return std::pair{contact.a, contact.b.group}; };
    return std::ranges::equal_range(contacts, body_and_grid(cell), {}, body_and_grid);
}

// One contact that stands for those of a body with several cells.
BodyContact as_one(std::span<const BodyContact> cells) {
    BodyContact whole = *std::ranges::min_element(
        cells, {}, [](const BodyContact& cell) { return std::pair{cell.time, -cell.impulse}; });
    whole.impulse = 0;
    for (const BodyContact& cell : cells) whole.impulse += cell.impulse;
    return whole;
}

bool is_among(std::uint64_t groups, BodyId id) { return (groups >> (id.group & 63) & 1) != 0; }

}  // namespace

// A vector that has been erased from since the step may hold another body at this position.
detail::BodyOwner ContactView::find(BodyId id) const {
    const detail::BodyOwner owner = groups_.find(id);
    const detail::BodyGroup* group = owner.body ? &groups_.all()[id.group] : nullptr;
    const bool shifted =
        group && group->row && !group->read_only && detail::unsealed(owner.body->trail).place != id.index + 1;
    return shifted ? detail::BodyOwner{} : owner;
}

std::vector<BodyId> ContactView::crushed_among(std::uint64_t chosen) const {
    std::vector<BodyId> ids;
    for (const BodyContact& contact : pairs_) {
        if (!contact.crushing()) continue;
        for (const BodyId id : {contact.a, contact.b}) {
            const Body* body = is_among(chosen, id) ? find(id).body : nullptr;
            if (body && body->kind == BodyKind::dynamic) ids.push_back(id);
        }
    }
    detail::compact_sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void ContactView::walk(Pairs which, std::uint64_t first, std::uint64_t second, void* visitor, Call call) const {
    const auto joins = [&](BodyId a, BodyId b) { return is_among(first, a) && is_among(second, b); };
    const auto first_ended = std::ranges::partition_point(
        pairs_, [](const BodyContact& contact) { return contact.phase != ContactPhase::end; });
    const std::span touching(pairs_.begin(), first_ended);
    const std::span ended(first_ended, pairs_.end());
    const std::span listed = which == Pairs::ended ? ended : touching;
    const std::span others = which == Pairs::ended ? touching : ended;

    const auto each_wanted = [&](auto&& visit) {
        const auto stays = [](const BodyContact& contact) { return contact.phase == ContactPhase::stay; };
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const BodyContact& contact = listed[i];
            if (!joins(contact.a, contact.b) && !joins(contact.b, contact.a)) continue;
            if (which == Pairs::touching) {
                visit(contact);
            } else if (!groups_.all()[contact.b.group & 63].tiles()) {
                if (!stays(contact)) visit(contact);
            } else {
                // Passing from one cell to the next neither begins nor ends the contact with their grid.
                std::size_t count = 1;
                while (i + count < listed.size() && listed[i + count].a == contact.a &&
                       listed[i + count].b.group == contact.b.group)
                    ++count;
                const std::span cells = listed.subspan(i, count);
                if (std::ranges::none_of(cells, stays) && with_same_grid(others, contact).empty()) visit(as_one(cells));
                i += count - 1;
            }
        }
    };
    const auto offer = [&](const BodyContact& stored) {
        const BodyContact contact = joins(stored.a, stored.b) ? stored : detail::reversed(stored);
        const detail::BodyOwner a = find(contact.a);
        const detail::BodyOwner b = find(contact.b);
        if (which != Pairs::ended) {
            if (!a.value || !b.value) return;
            if (a.body && b.body ? !a.body->meets(*b.body) : (a.body ? a.body : b.body)->mask == 0) return;
        }
        call(visitor, a.value, b.value, contact);
    };

    std::vector<BodyContact> early;
    each_wanted([&](const BodyContact& contact) {
        if (contact.time < 1) early.push_back(contact);
    });
    detail::compact_sort(early, {}, &BodyContact::time);
    for (const BodyContact& contact : early) offer(contact);
    each_wanted([&](const BodyContact& contact) {
        if (contact.time >= 1) offer(contact);
    });
}

}  // namespace rondo
