#include <algorithm>
#include <utility>

#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/rigid/step/records.hpp>

namespace rondo {
namespace detail {
namespace {

BodyId id_of_piece(std::uint32_t piece, const RigidState& state) {
    if (is_tile(piece)) return {state.first_grid + grid_of(piece), cell_of(piece), 1};
    const std::span slots = records_in<const Slot>(state.slots);
    return slots[piece - slots[piece].offset].id;
}

struct ContactListing final : ScratchPart {
    std::vector<BodyContact> contacts;
    std::uint32_t tick = 0;
    bool made = false;
};

}  // namespace

std::vector<std::uint32_t>& SharedWords::replace() {
    if (words_.use_count() != 1) words_ = std::make_shared<std::vector<std::uint32_t>>();
    // Dropping a count waits for the reads of a holder on another thread, as reading it does not.
    std::shared_ptr<std::vector<std::uint32_t>>{words_}.reset();
    return *words_;
}

std::vector<std::uint32_t>& SharedWords::edit() {
    if (words_.use_count() > 1) words_ = std::make_shared<std::vector<std::uint32_t>>(*words_);
    return replace();
}

bool RigidState::well_formed() const {
    constexpr std::size_t contact_words = sizeof(RigidContact) / 4;
    const std::span all = records_in<const Slot>(slots);
    bool sound = all.size_bytes() == 4 * slots.size();
    std::uint32_t left = 0;
    for (std::size_t i = 0, head = 0; i < all.size(); ++i) {
        if (left == 0) head = i, left = std::max(all[i].pieces, 1U);
        sound = sound && all[i].offset == i - head && all[i].island < all.size() && (i == head || all[i].pieces == 0);
        --left;
    }
    for (const SharedWords* words : {&awake, &resting}) {
        PairKey last = 0;
        for (const RigidContact& contact : records_in<const RigidContact>(*words)) {
            sound = sound && contact.a < contact.b && contact.a < all.size() &&
                    (contact.b < all.size() || is_tile(contact.b)) && (words == &resting || last < contact.key());
            last = contact.key();
        }
        for (std::size_t i = 0; i < words->size(); ++i)
            sound = sound && (i % contact_words < 3 || (words->data()[i] >> 23 & 255) != 255);
        sound = sound && words->size() % contact_words == 0;
    }
    return sound && left == 0;
}

void merge_contacts(std::span<const RigidContact> more, std::vector<std::uint32_t>& words) {
    std::size_t old = records_in<RigidContact>(words).size();
    const std::span all = resize_records<RigidContact>(words, old + more.size());
    for (std::size_t left = more.size(); left > 0;) {
        const std::size_t place = old + left - 1;
        all[place] = old > 0 && all[old - 1].key() > more[left - 1].key() ? all[--old] : more[--left];
    }
}

BodyContact report_of(const RigidContact& contact, const RigidState& state) {
    const bool touches = (contact.flags & RigidContact::touches) != 0;
    const bool touched = (contact.flags & RigidContact::touched) != 0;
    // Between two points, it lies where their load does.
    const float load = contact.pushes[0] + contact.pushes[1];
    const float lean = contact.gaps[0] - contact.gaps[1];
    const float share = load > 0 ? contact.pushes[1] / load : clamped(0.5f + 4 * lean, 0, 1);
    const BodyContact report{.a = id_of_piece(contact.a, state),
                             .b = id_of_piece(contact.b, state),
                             .phase = !touches  ? ContactPhase::end
                                      : touched ? ContactPhase::stay
                                                : ContactPhase::begin,
                             .normal = contact.normal,
                             .point = contact.point + contact.normal.perpendicular() * (contact.span * share),
                             .depth = greater(-contact.gap(), 0),
                             .time = contact.time > 0 ? contact.time : 1,
                             .impulse = contact.impulse,
                             .support = {BodyContact::rigid, static_cast<float>(contact.speed)}};
    return report.b < report.a ? reversed(report) : report;
}

std::vector<BodyContact> list_contacts(std::span<const BodyContact> pairs, const RigidState& state,
                                       const ContactChoice& choice) {
    const auto is_chosen = [&](BodyId a, BodyId b) {
        const auto has = [](std::uint64_t groups, BodyId id) { return (groups >> (id.group & 63) & 1) != 0; };
        return (has(choice.first, a) && has(choice.second, b)) || (has(choice.first, b) && has(choice.second, a));
    };
    std::vector<BodyContact> listed;
    for (const std::span<const BodyContact> known : {pairs, std::span(state.ended)}) {
        for (const BodyContact& contact : known) {
            if (is_chosen(contact.a, contact.b)) listed.push_back(contact);
        }
    }
    constexpr unsigned stays = RigidContact::touches | RigidContact::touched;
    for (const SharedWords* words : {&state.awake, &state.resting}) {
        for (const RigidContact& contact : records_in<const RigidContact>(*words)) {
            if ((contact.flags & stays) == 0 || (contact.flags & RigidContact::hidden) != 0) continue;
            if (choice.changes_only && (contact.flags & (stays | RigidContact::partial)) == stays) continue;
            if (is_chosen(id_of_piece(contact.a, state), id_of_piece(contact.b, state)))
                listed.push_back(report_of(contact, state));
        }
        if (choice.changes_only) break;
    }
    const auto order = [](const BodyContact& x, const BodyContact& y) {
        const bool ended = x.phase == ContactPhase::end;
        return ended != (y.phase == ContactPhase::end) ? !ended : comes_before(x, y);
    };
    if (!std::is_sorted(listed.begin(), listed.end(), order)) std::stable_sort(listed.begin(), listed.end(), order);
    return listed;
}

}  // namespace detail

ContactView Contacts::view_with_rigid(detail::BodyGroups groups) const {
    ContactView view = view_of(std::move(groups));
    view.rigid_ = &rigid_;
    view.list_ = detail::list_contacts;
    return view;
}

std::span<const BodyContact> Contacts::all() const {
    if (rigid_.awake.empty() && rigid_.resting.empty() && rigid_.ended.empty()) return pairs_;
    auto& listing = scratch_.part<detail::ContactListing>(detail::StepScratch::listing);
    if (!std::exchange(listing.made, true) || listing.tick != tick_)
        listing.contacts = detail::list_contacts(pairs_, rigid_, {});
    listing.tick = tick_;
    return listing.contacts;
}

}  // namespace rondo
