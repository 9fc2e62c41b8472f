#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/contacts.hpp>
#include <rondo/physics/rigid/rigid_body.hpp>

namespace rondo {
namespace {

// The two things of a contact. A grid, which is always `b`, may count as one thing whatever the cell.
std::pair<BodyId, BodyId> things_of(const BodyContact& contact, bool whole_grid) {
    return {contact.a, whole_grid ? BodyId{contact.b.group} : contact.b};
}

struct Layers {
    std::uint16_t layer = 0xffff;
    std::uint16_t mask = 0xffff;
};

Layers layers_of(const detail::BodyOwner& owner) {
    if (owner.body) return {owner.body->layer, owner.body->mask};
    return owner.rigid ? Layers{owner.rigid->layer, owner.rigid->mask} : Layers{};
}

// One contact that stands for those of a body with several cells or pieces.
BodyContact as_one(std::span<const BodyContact> cells) {
    BodyContact whole = *std::ranges::min_element(
        cells, {}, [](const BodyContact& cell) { return std::pair{cell.time, -cell.impulse}; });
    whole.impulse = 0;
    for (const BodyContact& cell : cells) {
        whole.impulse += cell.impulse;
        if (cell.speed() > whole.speed()) whole.support = cell.support;
    }
    return whole;
}

bool is_among(std::uint64_t groups, BodyId id) { return (groups >> (id.group & 63) & 1) != 0; }

}  // namespace

// A vector that has been erased from since the step may hold another body at this position.
detail::BodyOwner ContactView::find(BodyId id) const {
    const detail::BodyOwner owner = groups_.find(id);
    if (!owner.body && !owner.rigid) return owner;
    const detail::BodyGroup& group = groups_.all()[id.group];
    const auto place =
        owner.body ? detail::unsealed(owner.body->trail).place : detail::unsealed(owner.rigid->trail).place;
    return group.positional && !group.read_only && place != id.index + 1 ? detail::BodyOwner{} : owner;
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
    const bool changes_only = which == Pairs::began || which == Pairs::ended;
    const std::vector<BodyContact> with_rigid =
        list_ ? list_(pairs_, *rigid_, {first, second, changes_only}) : std::vector<BodyContact>();
    const std::span<const BodyContact> pairs = list_ ? with_rigid : pairs_;
    const auto first_ended = std::ranges::partition_point(
        pairs, [](const BodyContact& contact) { return contact.phase != ContactPhase::end; });
    const std::span touching(pairs.begin(), first_ended);
    const std::span ended(first_ended, pairs.end());
    const std::span listed = which == Pairs::ended ? ended : touching;
    const std::span others = which == Pairs::ended ? touching : ended;

    const auto each_wanted = [&](auto&& visit) {
        const auto stays = [](const BodyContact& contact) { return contact.phase == ContactPhase::stay; };
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const BodyContact& contact = listed[i];
            if (!joins(contact.a, contact.b) && !joins(contact.b, contact.a)) continue;
            const detail::BodyGroup& group = groups_.all()[contact.b.group & 63];
            const bool whole_grid = changes_only && group.tiles();
            if (!whole_grid && !group.rigid_list && contact.support.x != BodyContact::rigid) {
                if (changes_only ? !stays(contact) : which == Pairs::touching) visit(contact);
                continue;
            }
            // Passing from one cell or piece to the next neither begins nor ends a contact.
            const auto things = [&](const BodyContact& of) { return things_of(of, whole_grid); };
            std::size_t count = 1;
            while (i + count < listed.size() && things(listed[i + count]) == things(contact)) ++count;
            const std::span parts = listed.subspan(i, count);
            BodyContact whole = as_one(parts);
            if (std::ranges::any_of(parts, stays) || std::ranges::binary_search(others, things(contact), {}, things))
                whole.phase = ContactPhase::stay;
            if (changes_only ? !stays(whole) : which == Pairs::touching || whole.speed() > 0) visit(whole);
            i += count - 1;
        }
    };
    const auto offer = [&](const BodyContact& stored) {
        const BodyContact contact = joins(stored.a, stored.b) ? stored : detail::reversed(stored);
        const detail::BodyOwner a = find(contact.a);
        const detail::BodyOwner b = find(contact.b);
        if (which != Pairs::ended) {
            if (!a.value || !b.value) return;
            const Layers x = layers_of(a);
            const Layers y = layers_of(b);
            if ((x.layer & y.mask) == 0 || (y.layer & x.mask) == 0) return;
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
