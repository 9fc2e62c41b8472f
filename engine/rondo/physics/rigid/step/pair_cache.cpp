#include <algorithm>

#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/rigid/step/pair_cache.hpp>

namespace rondo::detail {
namespace {

// It has room for a little jostling, and for the next few steps of its travel.
Box with_room(const Box& box, const Motion& motion, bool fixed) {
    const float room = fixed ? 0 : clamped(motion.thickness * 0.4f, 1, 8);
    const Vec2 lead = (motion.travel * 3).limited(16 * room);
    return {box.low + Vec2{lesser(lead.x, 0) - room, lesser(lead.y, 0) - room},
            box.high + Vec2{greater(lead.x, 0) + room, greater(lead.y, 0) + room}};
}

}  // namespace

void PairCache::find_fresh(const BodySet& bodies, std::span<const std::uint32_t> pieces,
                           std::vector<PairKey>& fresh) const {
    std::vector<std::uint32_t> near;
    fresh.clear();
    for (const std::uint32_t piece : pieces) {
        const PieceTag tag = bodies.tags[piece];
        if (tag.layer == 0) continue;
        near.clear();
        tree_.search(bodies.roomy[piece], tag.mask, tag.is(PieceTag::mover) ? PieceTag::present : PieceTag::mover,
                     near);
        std::size_t count = fresh.size();
        fresh.resize(count + near.size());
        for (const std::uint32_t other : near) {
            const PieceTag& its = bodies.tags[other];
            // Which of these fails is a coin toss, so no branch depends on it.
            const unsigned both_search =
                unsigned{(bodies.marks[other] & ~BodySet::stilled) != 0} & unsigned{other < piece};
            fresh[count] = pair_key(piece, other);
            count += unsigned{tag.meets(its)} & unsigned{((tag.traits | its.traits) & PieceTag::active) != 0} &
                     unsigned{!former_[piece].overlaps(former_[other])} & (both_search ^ 1);
        }
        fresh.resize(count);
    }
}

void PairCache::update(BodySet& bodies) {
    changed_.clear();
    former_.resize(bodies.tags.size(), no_box);
    bool any = false;
    for (std::uint32_t piece = 0; piece < bodies.marks.size(); ++piece) {
        const unsigned mark = bodies.marks[piece];
        if (mark == 0) continue;
        any = true;
        if (mark == BodySet::stilled) continue;
        const PieceTag& tag = bodies.tags[piece];
        if ((mark & BodySet::renewed) != 0) former_[piece] = no_box;
        bodies.roomy[piece] =
            tag.layer == 0 ? no_box : with_room(bodies.boxes[piece], bodies.motions[tag.head], tag.is(PieceTag::fixed));
        changed_.push_back(piece);
    }
    if (!any) return;
    tree_.update(bodies, changed_);

    constexpr std::uint32_t block = 256;
    const auto count = static_cast<std::uint32_t>(changed_.size());
    found_.resize(std::max<std::size_t>(found_.size(), count / block + 1));
    parallel_for(count, block, [&](std::uint32_t begin, std::uint32_t end) {
        find_fresh(bodies, std::span(changed_).subspan(begin, end - begin), found_[begin / block]);
    });
    fresh_.clear();
    for (std::uint32_t i = 0; i * block < count; ++i) fresh_.insert(fresh_.end(), found_[i].begin(), found_[i].end());
    sort_keys(fresh_, spare_);

    std::size_t kept = 0;
    for (const PairKey pair : pairs_) {
        const std::uint32_t a = first_of(pair);
        const std::uint32_t b = second_of(pair);
        pairs_[kept] = pair;
        kept += unsigned{((bodies.marks[a] | bodies.marks[b]) & BodySet::renewed) == 0} &
                unsigned{((bodies.tags[a].traits | bodies.tags[b].traits) & PieceTag::active) != 0} &
                unsigned{bodies.roomy[a].overlaps(bodies.roomy[b])};
    }
    RONDO_ASSERT(
        kept + fresh_.size() <= 1U << 23,
        "over 8 million pairs of rigid bodies overlap; spread them out, or give them masks that keep them apart");
    spare_.resize(kept + fresh_.size());
    std::merge(pairs_.begin(), pairs_.begin() + static_cast<std::ptrdiff_t>(kept), fresh_.begin(), fresh_.end(),
               spare_.begin());
    pairs_.swap(spare_);
    for (const std::uint32_t piece : changed_) former_[piece] = bodies.roomy[piece];
    std::ranges::fill(bodies.marks, 0);
}

std::span<const PairKey> PairCache::with_tiles_and_guests(BodySet& bodies, std::vector<std::uint32_t>& guests) {
    constexpr std::size_t most_guests = 2048;
    std::vector<std::uint32_t> near;
    fresh_.clear();
    // Ring by ring, so that who is left out does not depend on the order of a search.
    for (std::size_t next = 0; next < guests.size();) {
        const bool room = guests.size() < most_guests;
        for (const std::size_t ring = guests.size(); next < ring; ++next) {
            const std::uint32_t guest = guests[next];
            near.clear();
            tree_.search(bodies.boxes[guest], bodies.tags[guest].mask, PieceTag::plain | PieceTag::fixed, near);
            for (const std::uint32_t other : near) {
                const PieceTag& tag = bodies.tags[other];
                if (!tag.meets(bodies.tags[guest]) || tag.is(PieceTag::sensor) ||
                    !bodies.boxes[guest].overlaps(bodies.boxes[other]))
                    continue;
                if (room && tag.is(PieceTag::visitor)) bodies.invite(guests.emplace_back(other));
                fresh_.push_back(pair_key(guest, other));
            }
        }
    }
    const bool in_order = fresh_.empty();
    for (std::uint32_t piece = 0; !bodies.grids.empty() && piece < bodies.tags.size(); ++piece) {
        const PieceTag& tag = bodies.tags[piece];
        if (!tag.is(PieceTag::active) || !tag.is(PieceTag::mover | PieceTag::solved) || tag.layer == 0) continue;
        near.clear();
        add_tiles_along(bodies, bodies.boxes[piece], bodies.motions[tag.head].travel, tag.mask, near);
        for (const std::uint32_t tile : near) fresh_.push_back(pair_key(piece, tile));
    }
    if (fresh_.empty()) return pairs_;
    if (!in_order) sort_keys(fresh_, spare_);
    fresh_.erase(std::unique(fresh_.begin(), fresh_.end()), fresh_.end());
    spare_.resize(pairs_.size() + fresh_.size());
    std::merge(pairs_.begin(), pairs_.end(), fresh_.begin(), fresh_.end(), spare_.begin());
    return spare_;
}

void add_tiles_along(const BodySet& bodies, const Box& swept, Vec2 travel, unsigned layers,
                     std::vector<std::uint32_t>& tiles) {
    const Box start{swept.low - Vec2{lesser(travel.x, 0), lesser(travel.y, 0)},
                    swept.high - Vec2{greater(travel.x, 0), greater(travel.y, 0)}};
    for (std::uint32_t rank = 0; rank < bodies.grids.size(); ++rank) {
        const TileGrid& grid = *bodies.grids[rank];
        if ((grid.layer & layers) == 0) continue;
        Vec2i first = grid.cell_at(swept.low);
        Vec2i last = grid.cell_at(swept.high);
        for (int y = std::max(first.y, 0); y <= last.y; ++y) {
            // On a long slant it crosses only a part of each row.
            if (lesser(std::fabs(travel.x), std::fabs(travel.y)) > grid.tile_size()) {
                const Rect row = grid.bounds({0, y});
                const float one = clamped((row.y - start.high.y) / travel.y, 0, 1) * travel.x;
                const float other = clamped((row.y + row.h - start.low.y) / travel.y, 0, 1) * travel.x;
                first.x = grid.cell_at({start.low.x + lesser(one, other), 0}).x;
                last.x = grid.cell_at({start.high.x + greater(one, other), 0}).x;
            }
            for (int x = first.x; x <= last.x; ++x) {
                if (grid.at({x, y}) != TileShape::empty)
                    tiles.push_back(tile_bit | rank << cell_bits | grid.index_of({x, y}));
            }
        }
    }
}

}  // namespace rondo::detail
