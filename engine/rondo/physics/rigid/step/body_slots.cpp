#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/rigid/step/body_set.hpp>

// How a `BodySet` knows a body again, wherever the game has moved it.
namespace rondo::detail {
namespace {

std::uint32_t piece_count(const RigidBody& body) {
    return std::max(static_cast<std::uint32_t>(body.shape.pieces().size()), 1U);
}

}  // namespace

void BodySet::fit(std::size_t count) {
    if (count <= tags.size()) return;
    tags.resize(count);
    boxes.resize(count, no_box);
    roomy.resize(count, no_box);
    marks.resize(count);
    members.resize(count);
    motions.resize(count);
    news_.resize(count);
}

// One body's cosine and sine take as long as all the rest of its loading, and a vector of them no longer.
void BodySet::load_all(const GroupList& list, std::span<const std::uint32_t> entries) {
    std::array<float, load_batch> angles{};
    std::array<float, load_batch> cosines, sines;
    for (std::size_t i = 0; i < entries.size(); ++i) angles[i] = list.entries[entries[i]].body->angle;
    rigid_kernels().turn_all(angles.data(), cosines.data(), sines.data(), static_cast<std::uint32_t>(entries.size()));
    for (std::size_t i = 0; i < entries.size(); ++i)
        load(list.slots[entries[i]], *list.entries[entries[i]].body, list, {cosines[i], sines[i]});
}

// Most bodies are where they were. No two have one id, so no two threads take one slot. Says whether all were.
bool BodySet::match(std::uint32_t group, std::uint32_t begin, std::uint32_t end) {
    GroupList& list = groups_[group];
    const std::span all = slots();
    bool all_same = true;
    std::array<std::uint32_t, load_batch> waiting;
    std::size_t count = 0;
    for (std::uint32_t i = begin; i < end; ++i) {
        for (std::size_t line = 0; i + 12 < end && line < sizeof(RigidBody); line += 64)
            prefetch(list.entries[i + 12].body, line);
        const auto [body, index, generation] = list.entries[i];
        const RigidTrail& trail = unsealed(body->trail);
        const std::uint32_t head = list.nameless ? list.slots[i] : trail.slot;
        const bool same = head < all.size() && all[head].pieces == piece_count(*body) &&
                          all[head].id == BodyId{group, index, generation} && all[head].nameless == list.nameless &&
                          (list.nameless ? !list.plain || trail.place == index + 1 : all[head].serial == trail.serial);
        list.slots[i] = same ? head : no_slot;
        all_same = all_same && same;
        if (!same) continue;
        prefetch(&all[head], 12 * sizeof(Slot));
        prefetch(&members[head], 12 * sizeof(RigidMember));
        // This is all that a step does for a sleeper or a wall.
        const RigidMember& member = members[head];
        const bool untouched = member.digest != 0 && member.digest == all[head].digest && member.body == body &&
                               member.digest == ((form_of(*body, list.plain) + motion_digest(*body)) | 1);
        if (untouched && (grids.empty() || (member.traits & PieceTag::mover) == 0)) {
            news_[head] = quiet;
            for (std::uint32_t piece = 1; piece < all[head].pieces; ++piece) news_[head + piece] = quiet;
        } else {
            waiting[count++] = i;
            if (count == load_batch) load_all(list, std::span(waiting).first(std::exchange(count, 0)));
        }
    }
    load_all(list, std::span(waiting).first(count));
    return all_same;
}

std::uint32_t BodySet::allocate(std::uint32_t pieces, std::uint32_t& first_free) {
    std::span all = slots();
    const auto is_free = [&](std::size_t slot) {
        return slot >= all.size() || all[slot].pieces + all[slot].offset == 0;
    };
    while (!is_free(first_free)) ++first_free;
    std::uint32_t head = first_free;
    for (std::uint32_t run = 0; run < pieces;) {
        if (is_free(head + run++)) continue;
        head += run;
        run = 0;
    }
    // Smaller bodies may have the gaps that it passed, in a later step.
    first_free = head;
    RONDO_ASSERT(head + pieces <= 1U << 24, "step() takes at most 2^24 convex pieces of rigid bodies");
    if (head + pieces > all.size()) all = resize_records<Slot>(state_->slots, head + pieces);
    fit(all.size());
    for (std::uint32_t i = 0; i < pieces; ++i) all[head + i] = {.offset = i, .pieces = i == 0 ? pieces : 0};
    return head;
}

// A body that has shifted in its vector keeps its slot. A new one, or a copy of one that is still there, takes another.
void BodySet::adopt_strangers() {
    std::vector<std::pair<BodyId, std::uint32_t>> by_id;
    bool listed = false;
    const auto nameless_slot = [&](BodyId id) {
        for (std::uint32_t head = 0; !listed && head < slots().size(); ++head) {
            const Slot& slot = slots()[head];
            if (slot.pieces > 0 && slot.nameless && news_[head] == unclaimed) by_id.emplace_back(slot.id, head);
        }
        if (!std::exchange(listed, true)) std::stable_sort(by_id.begin(), by_id.end());
        const auto found = std::lower_bound(by_id.begin(), by_id.end(), std::pair{id, 0U});
        return found != by_id.end() && found->first == id ? found->second : no_slot;
    };

    std::uint32_t first_free = 0;
    // Those that have not shifted go first, as they would have in `match`, had it known their slots.
    for (const bool shifted : {false, true}) {
        for (std::uint32_t group = 0; group < groups_.size(); ++group) {
            GroupList& list = groups_[group];
            for (std::uint32_t i = 0; (shifted || list.nameless) && i < list.entries.size(); ++i) {
                if (list.slots[i] != no_slot) continue;
                const auto [body, index, generation] = list.entries[i];
                RigidTrail& trail = unsealed(body->trail);
                const BodyId id{group, index, generation};
                const std::uint32_t was = list.plain ? trail.place - 1 : index;
                if (!shifted && was != index) continue;

                std::uint32_t head = list.nameless ? nameless_slot({group, was, generation}) : trail.slot;
                const bool known = head < slots().size() && slots()[head].pieces > 0 && news_[head] == unclaimed &&
                                   (list.nameless || (!slots()[head].nameless && slots()[head].serial == trail.serial));
                if (known && slots()[head].pieces == piece_count(*body)) {
                    if (!list.plain && slots()[head].id != id) renamed_.push_back({slots()[head].id, id});
                } else if (shifted) {
                    const std::uint32_t serial = known ? std::exchange(slots()[head].serial, 0) : ++state_->serials;
                    head = allocate(piece_count(*body), first_free);
                    slots()[head].serial = serial;
                    slots()[head].nameless = list.nameless;
                    if (known) reslotted_.push_back(head);
                } else {
                    continue;
                }
                slots()[head].id = id;
                if (list.plain || !list.nameless) {
                    trail.slot = head;
                    trail.serial = slots()[head].serial;
                    trail.place = index + 1;
                }
                list.slots[i] = head;
                load(head, *body, list, turn_of(body->angle));
            }
        }
    }
}

void BodySet::read_news() {
    const std::span all = slots();
    for (std::uint32_t head = 0; head < news_.size(); ++head) {
        if (news_[head] == quiet) continue;
        const bool is_head = head < all.size() && all[head].pieces > 0;
        if (news_[head] == unclaimed) {
            const bool in_use = is_head || (head < all.size() && all[head].offset > 0);
            if (!in_use && tags[head].traits == 0) continue;
            members[head] = {};
            clear_piece(head, head, in_use ? PieceTag::active : 0);
            if (!is_head) continue;
            BodyId& id = all[head].id;
            if (time_.first && id.group < groups_.size() && groups_[id.group].positional) {
                if (!groups_[id.group].plain && all[head].serial != 0)
                    renamed_.push_back({id, {id.group, id.index, 0}});
                id.generation = 0;
            }
            gone_.push_back(head);
        }
        if (news_[head] == broken && !groups_[all[head].id.group].plain) invalid_.push_back(all[head].id);
        if (all[head].asleep) wake(head);
        if (all[head].bears) stirred_.push_back(head);
    }
    std::stable_sort(invalid_.begin(), invalid_.end());
}

void BodySet::gather(const StepTime& time) {
    time_ = time;
    stirred_.clear();
    guests_.clear();
    gone_.clear();
    invalid_.clear();
    reslotted_.clear();
    fit(slots().size());
    std::ranges::fill(news_, unclaimed);
    std::atomic<bool> any_stranger = false;
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        parallel_for(static_cast<std::uint32_t>(groups_[group].entries.size()), 1024,
                     [&](std::uint32_t begin, std::uint32_t end) {
                         if (!match(group, begin, end)) any_stranger = true;
                     });
    }
    if (any_stranger) adopt_strangers();
    read_news();
    if (std::exchange(state_->gravity, time.gravity) == time.gravity) return;
    for (std::uint32_t head = 0; head < slots().size(); ++head) wake(head);
}

void BodySet::finish() {
    std::span all = slots();
    for (const std::uint32_t head : gone_) std::ranges::fill(all.subspan(head, all[head].pieces), Slot{});
    // A resting contact from a forged file may name any slot.
    if (gone_.empty() || !state_->resting.empty()) return;
    while (!all.empty() && all.back().pieces + all.back().offset == 0) all = all.first(all.size() - 1);
    resize_records<Slot>(state_->slots, all.size());
}

void BodySet::drop_unused_forces() {
    for (std::uint32_t head = 0; !invalid_.empty() && head < slots().size(); ++head) {
        if (news_[head] != broken || slots()[head].nameless) continue;
        RigidTrail& trail = unsealed(members[head].body->trail);
        trail.force = {};
        trail.torque = 0;
    }
}

std::uint32_t BodySet::find_reslotted(std::uint32_t serial) const {
    const std::span all = slots();
    const auto found = std::ranges::find(reslotted_, serial, [&](std::uint32_t head) { return all[head].serial; });
    return found == reslotted_.end() ? no_slot : *found;
}

bool BodySet::rename(std::span<BodyContact> pairs) const {
    if (renamed_.empty() || pairs.empty()) return false;
    std::vector<Renaming> sorted = renamed_;
    std::ranges::stable_sort(sorted, {}, &Renaming::from);
    for (BodyContact& pair : pairs) {
        const auto found = std::ranges::lower_bound(sorted, pair.b, {}, &Renaming::from);
        if (found != sorted.end() && found->from == pair.b) pair.b = found->to;
    }
    return true;
}

}  // namespace rondo::detail
