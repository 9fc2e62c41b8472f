#include <rondo/physics/discs.hpp>
#include <rondo/physics/stage.hpp>
#include <rondo/physics/tile_shapes.hpp>

namespace rondo::detail {
namespace {

bool is_valid(const Body& body) {
    // One sum finds a NaN or an infinity in any of them.
    const float place =
        (std::fabs(body.pos.x) + std::fabs(body.pos.y)) + (std::fabs(body.vel.x) + std::fabs(body.vel.y));
    const float build = (body.radius + body.mass * 1e-20f) + (body.size.x + body.size.y);
    const float stuff = (body.restitution + body.friction) + (body.drag + std::fabs(body.gravity_scale));
    const float least = lesser(lesser(lesser(body.size.x, body.size.y), lesser(body.radius, body.drag)),
                               lesser(lesser(body.restitution, body.friction), body.mass - 1e-20f));
    return place + build + stuff < world_limit && least >= 0;
}

}  // namespace

bool passes_through(const Actor& a, const Actor& b, Vec2 normal) {
    if (!(a.one_way || b.one_way) || a.body->sensor || b.body->sensor) return false;
    const Vec2 side{0, b.one_way ? -1.0f : 1.0f};
    // A loaded body sinks a little, and must not fall through for that.
    return dot(normal, side) < 0.5f || gap_along(a.shape.at(a.start), b.shape.at(b.start), side) < -4 * resting_margin;
}

void Stage::open(const BodyGroups& groups) {
    groups_ = groups.all();
    entries_.clear();
    firsts_.assign(1, 0);
    grid_bodies_.resize(groups_.size());
    for (const BodyGroup& group : groups_) {
        std::uint64_t end = firsts_.back();
        if (const TileGrid* tiles = group.tiles()) {
            grid_bodies_[firsts_.size() - 1] = {.kind = BodyKind::fixed,
                                                .layer = tiles->layer,
                                                .restitution = tiles->restitution,
                                                .friction = tiles->friction};
            end += tiles->index_of({0, tiles->size().y});
        } else {
            RONDO_ASSERT(!group.read_only, "step() writes to every body, even a fixed one; pass none as const");
            group.list(group.source, entries_);
            end = entries_.size();
        }
        RONDO_ASSERT(entries_.size() <= 1 << 24 && end < 1U << 31, "step() takes at most 2^24 bodies and 2^31 tiles");
        firsts_.push_back(static_cast<std::uint32_t>(end));
    }
    starts_.resize(entries_.size());
    proxies_.resize(entries_.size());
    guided_.clear();
    shifts_.clear();
}

void Stage::move(const Step& time, int part, int parts, Vec2 gravity) {
    const float dt = time.dt / static_cast<float>(parts);
    const std::uint32_t tick = time.count;
    const Vec2 fall = gravity * dt;
    fast_.assign(entries_.size(), 0);
    any_fast_ = false;
    invalid_.clear();
    std::size_t next_guided = 0;

    for (std::uint32_t group = 0; group < groups_.size() && !groups_[group].tiles(); ++group) {
        const bool by_position = groups_[group].by_position;
        for (std::uint32_t number = firsts_[group], end = firsts_[group + 1]; number < end; ++number) {
            if (number + 16 < end) prefetch(entries_[number + 16].body);
            Body& body = *entries_[number].body;
            if (by_position && body.trail.place != entries_[number].index + 1) [[unlikely]] {
                shifts_.push_back({number, body.trail.place});
                body.trail.place = entries_[number].index + 1;
            }
            const bool valid = is_valid(body);
            if (part == 0 && body.moved_in(tick) && valid && in_world(body.trail.from)) {
                guided_.push_back({number, (body.pos - body.trail.from) / static_cast<float>(parts)});
            }
            const bool guided = next_guided < guided_.size() && guided_[next_guided].number == number;
            next_guided += guided;
            if (!valid) [[unlikely]] {
                invalid_.push_back(id(number));
                proxies_[number] = {};
                continue;
            }

            Vec2 vel = body.vel;
            if (body.kind == BodyKind::dynamic) {
                vel += fall * body.gravity_scale;
                if (body.drag > 0) vel /= 1 + body.drag * dt;
                body.vel = vel;
            }
            Vec2 start = body.pos;
            Vec2 travel = body.kind == BodyKind::fixed ? Vec2{} : vel * dt;
            if (guided) {
                travel = guided_[next_guided - 1].travel;
                if (part == 0) start = body.trail.from;
                // What nothing can push ends exactly where the game put it.
                if (parts > 1) body.pos = start + travel;
            } else {
                if (part == 0) body.trail.from = start, body.trail.tick = tick;
                body.pos = start + travel;
            }
            starts_[number] = start;

            // An elastic body never comes to rest, so it needs no margin.
            const float radius = body.radius + (body.restitution < 1 ? resting_margin / 2 : contact_skin);
            const Vec2 half = body.size * 0.5f;
            Proxy proxy{body.pos, radius, body.layer, body.mask, {half.x + radius, half.y + radius}};
            if (half.x + half.y > 0) proxy.reach += half.length() * 1.0001f;
            const float thickness = body.radius + lesser(half.x, half.y);
            if (travel.length_squared() > thickness * thickness) [[unlikely]] {
                // However it is turned aside on its way, it stays in the disc that has its path for a diameter.
                const float swing = lesser(travel.length() * 0.5001f, world_limit) + resting_margin;
                proxy.center = start + travel.limited(world_limit) * 0.5f;
                proxy.reach += swing;
                proxy.extent += Vec2{swing, swing};
                fast_[number] = 1;
                any_fast_ = true;
            }
            proxies_[number] = proxy;
        }
    }
}

void Stage::pair_tiles(std::vector<PairKey>& pairs) const {
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        const TileGrid* tiles = groups_[group].tiles();
        if (!tiles) continue;
        for (std::uint32_t number = 0; number < body_count(); ++number) {
            const Proxy& proxy = proxies_[number];
            if (proxy.layer == 0 || (proxy.mask & tiles->layer) == 0 || body(number).kind == BodyKind::fixed) continue;
            each_tile_near(*tiles, proxy.center, proxy.extent + Vec2{resting_margin, resting_margin}, [&](Vec2i cell) {
                pairs.push_back(pair_key(number, firsts_[group] + tiles->index_of(cell)));
            });
        }
    }
}

Actor Stage::tile(std::uint32_t number) const {
    const std::uint32_t group = group_of(number);
    const TileGrid& tiles = *groups_[group].tiles();
    const Vec2i cell = tiles.cell_of(number - firsts_[group]);
    const Shape shape = tile_shape(tiles, cell);
    return {&grid_bodies_[group], shape, shape.pos, tiles.at(cell) == TileShape::one_way};
}

void Stage::expect(std::uint32_t number) const {
    if (number >= body_count()) return;
    prefetch(&body(number).pos);
    prefetch(&body(number).friction);
    prefetch(&starts_[number]);
}

bool Stage::follow_shifts(std::span<BodyContact> contacts) {
    if (contacts.empty()) return false;
    for (std::span<const Shift> rest = shifts_; !rest.empty();) {
        const std::uint32_t group = group_of(rest[0].number);
        const std::uint32_t first = firsts_[group];
        std::size_t count = 0;
        while (count < rest.size() && rest[count].number < firsts_[group + 1]) ++count;
        const auto shifts = rest.first(count);
        rest = rest.subspan(count);

        const auto each_id = [&](auto&& visit) {
            for (BodyContact& contact : contacts) {
                if (contact.a.group == group) visit(contact.a);
                if (contact.b.group == group) visit(contact.b);
            }
        };
        // A body that has not shifted keeps its place. One that has takes its old place's contacts, unless it is a
        // copy.
        std::size_t places = firsts_[group + 1] - first;
        new_places_.resize(places);
        for (std::uint32_t i = 0; i < places; ++i) new_places_[i] = i + 1;
        each_id([&](BodyId id) { places = id.index >= places && id.index < 1 << 24 ? id.index + 1 : places; });
        new_places_.resize(places);
        for (const Shift shift : shifts) new_places_[shift.number - first] = 0;
        for (const auto [number, old_place] : shifts) {
            const bool vacant = old_place != 0 && old_place <= places && new_places_[old_place - 1] == 0;
            if (vacant) new_places_[old_place - 1] = number - first + 1;
        }
        each_id([&](BodyId& id) {
            const std::uint32_t place = id.index < places ? new_places_[id.index] : 0;
            id = place == 0 ? BodyId{group, id.index, 0} : BodyId{group, place - 1, 1};
        });
    }
    return !shifts_.empty();
}

}  // namespace rondo::detail
