#include <cstddef>

#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/collision/tile_shapes.hpp>

namespace rondo::detail {
namespace {

inline bool is_valid(const Body& body) {
    static_assert(offsetof(Body, size) == 20 && offsetof(Body, gravity_scale) == offsetof(Body, mass) + 16,
                  "these tests read four fields at a time");
    constexpr float most = world_limit / 2;
    static constexpr Float4 high{most, most, most, most};
    static constexpr Float4 motion_low{-most, -most, -most, -most};
    static constexpr Float4 shape_low{-most, 0, 0, 0};
    static constexpr Float4 stuff_low{1e-15f, 0, 0, 0};
    static constexpr Float4 stuff_high{1e20f, most, most, most};
    const unsigned good = in_range(&body.pos, motion_low, high) & in_range(&body.vel.y, shape_low, high) &
                          in_range(&body.mass, stuff_low, stuff_high);
    return good == 15 && std::fabs(body.gravity_scale) <= most;
}

inline Proxy proxy_of(const Body& body, Vec2 travel, bool under_gravity) {
    const bool piles_up = can_pile_up(body.restitution, under_gravity);
    const float radius =
        body.radius + (piles_up ? resting_margin / 2 + speculative_margin(body, travel) : contact_skin);
    Proxy proxy{body.pos, radius, body.layer, body.mask, {radius, radius}};
    if (body.size.x + body.size.y > 0) {
        proxy.extent += body.size * 0.5f;
        proxy.reach += body.size.length() * 0.5001f;
    }
    return proxy;
}

// However a body is turned aside on its way, it stays in the disc that has its path for a diameter.
Proxy along_path(Proxy proxy, Vec2 travel) {
    const float swing = travel.length() * 0.5001f + resting_margin;
    proxy.center -= travel * 0.5f;
    proxy.reach += swing;
    proxy.extent += Vec2{swing, swing};
    return proxy;
}

}  // namespace

bool passes_through(const CollisionObject& a, const CollisionObject& b, Vec2 normal) {
    if (!(a.one_way || b.one_way) || a.body->sensor || b.body->sensor) return false;
    const Vec2 side{0, b.one_way ? -1.0f : 1.0f};
    // A loaded body sinks a little, and must not fall through for that.
    return dot(normal, side) < 0.5f || gap_along(a.shape.at(a.start), b.shape.at(b.start), side) < -4 * resting_margin;
}

// A step writes to every body, even a fixed one, so it works on copies of those that are const.
BodyRow BodyTable::copy_of_const(BodyRow row, std::uint32_t group) {
    if (const_copies_.size() <= group) const_copies_.resize(group + 1);
    std::vector<Body>& copies = const_copies_[group];
    copies.resize(row.count);
    for (std::uint32_t i = 0; i < row.count; ++i) {
        RONDO_ASSERT(row[i].kind == BodyKind::fixed, "step() moves bodies; pass only fixed ones as const");
        copies[i] = row[i];
        unsealed(copies[i].trail).place = i + 1;
    }
    return {copies.empty() ? nullptr : copies.data(), sizeof(Body), row.count};
}

void BodyTable::gather(const BodyGroups& groups, FixedPieces* solids) {
    solids_ = solids && !solids->pieces.empty() ? solids : nullptr;
    ranges_.clear();
    entries_.clear();
    manual_moves_.clear();
    index_changes_.clear();
    body_count_ = 0;
    for (const BodyGroup& group : groups.all()) {
        GroupRange range{.first = ranges_.empty() ? 0 : ranges_.back().end,
                         .group = static_cast<std::uint32_t>(ranges_.size()),
                         .first_entry = static_cast<std::uint32_t>(entries_.size()),
                         .tiles = group.tiles()};
        std::uint64_t end = range.first;
        if (range.tiles) {
            range.tile_body = {.kind = BodyKind::fixed,
                               .layer = range.tiles->layer,
                               .restitution = range.tiles->restitution,
                               .friction = range.tiles->friction};
            RONDO_ASSERT(is_valid(range.tile_body), "give a TileGrid a finite restitution and friction of 0 or more");
            end += range.tiles->index_of({0, range.tiles->size().y});
        } else if (group.rigid_list) {
            // The first such group stands for the pieces of them all.
            if (solids_) end = body_count_ + solids_->pieces.size();
        } else {
            RONDO_ASSERT(!group.read_only || group.row, "step() writes to a pool's bodies; do not pass it as const");
            if (group.row) range.row = group.row(group.source);
            if (group.read_only) range.row = copy_of_const(range.row, range.group);
            if (group.list) group.list(group.source, entries_);
            end += range.row.count + (entries_.size() - range.first_entry);
            body_count_ = static_cast<std::uint32_t>(end);
        }
        RONDO_ASSERT(end <= (range.tiles ? 1U << 31 : 1U << 24), "step() takes at most 2^24 bodies and 2^31 tiles");
        range.end = static_cast<std::uint32_t>(end);
        ranges_.push_back(range);
    }
    proxies_.resize(body_count_);
}

void BodyTable::move(const Step& time, int part, int parts, Vec2 gravity) {
    const float dt = time.dt / static_cast<float>(parts);
    starts_.resize(parts > 1 ? body_count_ : 0);
    sizes_ = {};
    under_gravity_ = gravity != Vec2{};
    any_fast_ = false;
    invalid_.clear();
    next_manual_move_ = 0;
    for (const GroupRange& group : ranges_) {
        if (group.end > body_count_) break;
        const SubStep sub_step{dt, gravity * dt, time.count, part, parts};
        group.row.first ? move_range<true>(group, sub_step) : move_range<false>(group, sub_step);
    }
}

// The one pass over the game's own memory. What is rare is kept out of the loop.
template <bool InRow>
void BodyTable::move_range(const GroupRange& range, SubStep sub_step) {
    const BodyRow row = range.row;
    const std::uint32_t first = range.first;
    const std::uint32_t count = range.end - range.first;
    const BodyEntry* const entries = entries_.data() + range.first_entry;
    Proxy* const proxies = proxies_.data() + range.first;
    const float dt = sub_step.dt;
    const Vec2 fall = sub_step.fall;
    const std::uint32_t tick = sub_step.tick;
    const bool divided = sub_step.parts > 1;
    Vec2 low = sizes_.low;
    Vec2 high = sizes_.high;

    for (std::uint32_t i = 0; i < count; ++i) {
        Body& body = InRow ? row[i] : *entries[i].body;
        prefetch_after(&body);
        prefetch_after(&proxies[i]);
        if (InRow && unsealed(body.trail).place != i + 1) [[unlikely]] {
            index_changes_.push_back({first + i, unsealed(body.trail).place});
            unsealed(body.trail).place = i + 1;
        }
        Vec2 vel = body.vel;
        if (body.kind == BodyKind::dynamic) {
            vel += fall * body.gravity_scale;
            if (body.drag > 0) vel /= 1 + body.drag * dt;
        }
        Vec2 travel = body.kind == BodyKind::fixed ? Vec2{} : vel * dt;
        if (!is_valid(body) || !(travel.length_squared() < world_limit * world_limit)) [[unlikely]] {
            invalid_.push_back(id(first + i));
            proxies[i] = {};
            continue;
        }

        body.vel = vel;
        if (divided || unsealed(body.trail).tick == tick) {
            travel = move_specially(body, first + i, travel, sub_step);
        } else {
            unsealed(body.trail).from = body.pos;
            unsealed(body.trail).tick = tick;
            body.pos += travel;
        }
        Proxy proxy = proxy_of(body, travel, under_gravity_);
        if (body.kind != BodyKind::dynamic && !body.sensor) [[unlikely]] {
            proxy.reach += wall_margin();
            proxy.extent += Vec2{wall_margin(), wall_margin()};
        }
        if (travel.length_squared() > thickness(body) * thickness(body)) [[unlikely]] {
            proxy = fast_proxy(first + i, proxy, travel);
        }
        if (body.mask == 0 || body.layer == 0) proxy.reach = 0;
        proxies[i] = proxy;
        low = {lesser(low.x, proxy.center.x), lesser(low.y, proxy.center.y)};
        high = {greater(high.x, proxy.center.x), greater(high.y, proxy.center.y)};
        ++sizes_.counts[SizeHistogram::class_of(proxy.reach)];
    }
    sizes_.low = low;
    sizes_.high = high;
}

// Moves a body that the game has moved already, or any body in a sub-step, and says how far.
Vec2 BodyTable::move_specially(Body& body, std::uint32_t number, Vec2 travel, const SubStep& sub_step) {
    Vec2 start = body.pos;
    if (sub_step.part > 0) {
        while (next_manual_move_ < manual_moves_.size() && manual_moves_[next_manual_move_].number < number)
            ++next_manual_move_;
        if (next_manual_move_ < manual_moves_.size() && manual_moves_[next_manual_move_].number == number)
            travel = manual_moves_[next_manual_move_].travel;
    } else if (body.moved_in(sub_step.tick) && in_world(unsealed(body.trail).from)) {
        start = unsealed(body.trail).from;
        // It is already where it should be, to the bit.
        if (sub_step.parts == 1) return body.pos - start;
        travel = (body.pos - start) / static_cast<float>(sub_step.parts);
        manual_moves_.push_back({number, travel});
    } else {
        unsealed(body.trail).from = start;
        unsealed(body.trail).tick = sub_step.tick;
    }
    if (sub_step.parts > 1) starts_[number] = start;
    body.pos = start + travel;
    return travel;
}

Proxy BodyTable::fast_proxy(std::uint32_t number, Proxy proxy, Vec2 travel) {
    if (!any_fast_) {
        fast_.assign(body_count_, false);
        gains_.resize(body_count_);
    }
    gains_[number] = 0;
    fast_[number] = any_fast_ = true;
    return along_path(proxy, travel);
}

void BodyTable::widen(std::uint32_t number, Vec2 from) {
    proxies_[number] = along_path(proxy_of(body(number), {}, under_gravity_), body(number).pos - from);
}

void BodyTable::pair_tiles(std::vector<PairKey>& pairs) const {
    if (ranges_.empty() || ranges_.back().end == body_count_) return;
    for (std::uint32_t number = 0; number < body_count_; ++number) pair_tiles_of(number, pairs);
}

void BodyTable::pair_tiles_of(std::uint32_t number, std::vector<PairKey>& pairs) const {
    const Proxy& proxy = proxies_[number];
    if (proxy.reach == 0 || body(number).kind == BodyKind::fixed) return;
    if (solids_) solids_->pair(number, proxy, body_count_, pairs);
    for (auto range = ranges_.rbegin(); range != ranges_.rend() && range->tiles; ++range) {
        if ((proxy.mask & range->tiles->layer) == 0) continue;
        const bool elastic = greater(body(number).restitution, range->tiles->restitution) >= 1;
        const float margin = resting_margin + (elastic ? wall_margin() : 0);
        each_tile_near(*range->tiles, proxy.center, proxy.extent + Vec2{margin, margin}, [&](Vec2i cell) {
            pairs.push_back(pair_key(number, range->first + range->tiles->index_of(cell)));
        });
    }
}

CollisionObject BodyTable::tile(std::uint32_t number) const {
    const GroupRange& range = range_of(number);
    if (!range.tiles) {
        const FixedPieces::Piece& piece = solids_->pieces[number - body_count_];
        return {piece.body, piece.shape, piece.shape.pos, piece.body->one_way};
    }
    const Vec2i cell = range.tiles->cell_of(number - range.first);
    const Shape shape = tile_shape(*range.tiles, cell);
    return {&range.tile_body, shape, shape.pos, range.tiles->at(cell) == TileShape::one_way};
}

bool BodyTable::follow_index_changes(std::span<BodyContact> contacts) {
    if (contacts.empty()) return false;
    for (std::span<const IndexChange> rest = index_changes_; !rest.empty();) {
        const GroupRange& range = range_of(rest[0].number);
        const std::uint32_t group = range.group;
        const std::uint32_t first = range.first;
        std::size_t count = 0;
        while (count < rest.size() && rest[count].number < range.end) ++count;
        const auto changes = rest.first(count);
        rest = rest.subspan(count);

        const auto each_id = [&](auto&& visit) {
            for (BodyContact& contact : contacts) {
                if (contact.a.group == group) visit(contact.a);
                if (contact.b.group == group) visit(contact.b);
            }
        };
        // A body that has not shifted keeps its place. One that has takes its old place's contacts, unless it is a
        // copy.
        std::size_t places = range.end - first;
        new_places_.resize(places);
        for (std::uint32_t i = 0; i < places; ++i) new_places_[i] = i + 1;
        each_id([&](BodyId id) { places = id.index >= places && id.index < 1 << 24 ? id.index + 1 : places; });
        new_places_.resize(places);
        for (const IndexChange change : changes) new_places_[change.number - first] = 0;
        for (const auto [number, old_place] : changes) {
            const bool vacant = old_place != 0 && old_place <= places && new_places_[old_place - 1] == 0;
            if (vacant) new_places_[old_place - 1] = number - first + 1;
        }
        each_id([&](BodyId& id) {
            const std::uint32_t place = id.index < places ? new_places_[id.index] : 0;
            id = place == 0 ? BodyId{group, id.index, 0} : BodyId{group, place - 1, 1};
        });
    }
    return !index_changes_.empty();
}

}  // namespace rondo::detail
