#include <algorithm>

#include <rondo/physics/arcade/energy.hpp>
#include <rondo/physics/arcade/sweeper.hpp>

namespace rondo::detail {

namespace {

// Whether a box of this extent, moving from `offset`, keeps away from the origin. Most pairs go no further than this.
inline bool stays_clear(Vec2 offset, Vec2 motion, Vec2 extent) {
    const Vec2 clear = absolute(offset + motion * 0.5f) - absolute(motion) * 0.5001f - extent * 1.0001f;
    return greater(clear.x, clear.y) > 2 * contact_skin;
}

}  // namespace

inline std::uint32_t Sweeper::path_of(std::uint32_t number) {
    const bool is_body = number < path_of_.size();
    if (is_body && path_of_[number] != none) return path_of_[number];
    const auto index = static_cast<std::uint32_t>(paths_.size());
    const CollisionObject object = table_->object(number);
    paths_.push_back({number, object.start, object.shape.pos - object.start, object.shape.extent()});
    if (is_body) path_of_[number] = index;
    return index;
}

std::span<const Manifold> Sweeper::run(BodyTable& table, std::span<const PairKey> pairs,
                                       std::span<const PathStop> stops, const SolverSettings& settings) {
    manifolds_.clear();
    if (!table.any_fast()) return manifolds_;
    table_ = &table;
    path_of_.resize(table.body_count(), none);
    paths_.clear();
    candidates_.clear();
    links_.clear();
    struck_.clear();

    for (const PairKey pair : pairs) {
        if (!table.is_fast(first_of(pair)) && !table.is_fast(second_of(pair))) continue;
        const auto candidate = static_cast<std::uint32_t>(candidates_.size());
        candidates_.emplace_back(pair, path_of(first_of(pair)), path_of(second_of(pair)));
        for (const std::uint32_t number : {first_of(pair), second_of(pair)}) {
            if (!table.is_fast(number)) continue;
            std::uint32_t& first_link = paths_[path_of_[number]].first_link;
            links_.push_back({candidate, first_link});
            first_link = static_cast<std::uint32_t>(links_.size() - 1);
        }
        predict(candidate, 0);
    }

    for (auto stop = stops.begin(); !events_.empty() || stop != stops.end();) {
        if (stop != stops.end() && (events_.empty() || stop->time < events_.front().rank)) {
            halt(*stop++);
            continue;
        }
        std::pop_heap(events_.begin(), events_.end());
        const Event event = events_.back();
        events_.pop_back();
        if (event.version == candidates_[event.candidate].version) strike(event);
    }

    for (const Path& path : paths_) {
        if (path.number < path_of_.size()) path_of_[path.number] = none;
        if (path.turns == 0) continue;
        Body& body = table.body(path.number);
        const Vec2 meant = body.pos - table.object(path.number).start;
        const Vec2 end = path.origin + path.travel;
        // Gravity is taken back for the part of the step that it loses, or it would gain speed without falling.
        const float lost = dot(body.pos - end, meant) / greater(meant.length_squared(), 1e-12f);
        const Vec2 change = settings.fall * -(body.gravity_scale * clamped(lost, 0, 1));
        if (settings.dt > 0) {
            const Vec2 fall = settings.fall * body.gravity_scale;
            table.set_gain(path.number,
                           static_cast<float>(energy_gained(body.vel, change, end - body.pos, fall, settings.dt)));
        }
        body.vel += change;
        body.pos = end;
    }
    for (const Candidate& candidate : candidates_) {
        if (candidate.manifold != none) manifolds_.push_back(struck_[candidate.manifold]);
    }
    return manifolds_;
}

void Sweeper::sweep_correction(BodyTable& table, const PairFinder& finder, std::uint32_t number, Vec2 from,
                               const SolverSettings& settings) {
    Body& body = table.body(number);
    if (!in_world(body.pos)) return;
    table.widen(number, from);
    nearby_.clear();
    finder.find_pairs_of(number, nearby_);
    table.pair_tiles_of(number, nearby_);
    std::sort(nearby_.begin(), nearby_.end());

    const Vec2 end = slide_along_walls(table, number, from);
    if (settings.fall_speed > 0) {
        // Any height that this gives it comes out of its speed.
        const double gain = energy_gained({}, {}, end - body.pos, settings.fall * body.gravity_scale, settings.dt);
        if (gain > 0)
            body.vel =
                body.vel.limited(std::sqrt(greater(0, body.vel.length_squared() - 2 * static_cast<float>(gain))));
    }
    body.pos = end;
}

// Slides a body from `from` towards where it is, along the walls among `nearby_`.
Vec2 Sweeper::slide_along_walls(const BodyTable& table, std::uint32_t number, Vec2 from) const {
    constexpr int most_surfaces = 4;
    const Body& body = table.body(number);
    CollisionObject own = table.object(number);
    own.shape.pos = own.start = from;
    Vec2 motion = body.pos - from;
    for (int surface = 0; surface < most_surfaces; ++surface) {
        const float length = motion.length() + contact_skin;
        std::optional<Impact> first;
        for (const PairKey pair : nearby_) {
            const CollisionObject other = table.object(first_of(pair) == number ? second_of(pair) : first_of(pair));
            const bool stopped = other.body->kind == BodyKind::kinematic && other.start == other.shape.pos;
            if (!(stopped || other.body->kind == BodyKind::fixed) || other.body->sensor) continue;
            const std::optional<Impact> impact = obstruction(own.shape, motion, other.shape);
            if (!impact || dot(motion, impact->normal) > -contact_skin || passes_through(own, other, impact->normal))
                continue;
            if (!first || impact->rank(length) < first->rank(length)) first = impact;
        }
        if (!first) return surface > 0 ? own.shape.pos + motion : body.pos;
        own.shape.pos += motion * first->time;
        motion = (motion - first->normal * dot(motion, first->normal)) * (1 - first->time);
    }
    return own.shape.pos;
}

// Queues the pair's next impact after `now`, in place of any that it had.
inline void Sweeper::predict(std::uint32_t candidate, float now) {
    Candidate& own = candidates_[candidate];
    ++own.version;
    const Path& a = paths_[own.first_path];
    const Path& b = paths_[own.second_path];
    const Vec2 offset = (a.origin + a.travel * now) - (b.origin + b.travel * now);
    if (!stays_clear(offset, (a.travel - b.travel) * (1 - now), a.extent + b.extent)) queue_impact(candidate, now);
}

void Sweeper::queue_impact(std::uint32_t candidate, float now) {
    const Candidate& own = candidates_[candidate];
    const CollisionObject a = table_->object(first_of(own.pair));
    const CollisionObject b = table_->object(second_of(own.pair));
    const bool solid = solid_pair(*a.body, *b.body);
    if ((own.manifold != none && !solid) || (a.body->kind == BodyKind::fixed && b.body->kind == BodyKind::fixed))
        return;

    const Path first = paths_[own.first_path];
    const Path second = paths_[own.second_path];
    const Shape from = a.shape.at(first.origin + first.travel * now);
    const Shape to = b.shape.at(second.origin + second.travel * now);
    const Vec2 motion = (first.travel - second.travel) * (1 - now);
    std::optional<Impact> impact = solid ? obstruction(from, motion, to) : sweep(from, motion, to);
    if (!impact || passes_through(a, b, impact->normal)) return;

    const float rank = now + impact->rank(motion.length() + contact_skin) * (1 - now);
    impact->time = now + impact->time * (1 - now);
    events_.push_back({rank, candidate, own.version, *impact});
    std::push_heap(events_.begin(), events_.end());
}

void Sweeper::strike(const Event& event) {
    Candidate& own = candidates_[event.candidate];
    const auto [now, normal, corner] = event.impact;
    const CollisionObject a = table_->object(first_of(own.pair));
    const CollisionObject b = table_->object(second_of(own.pair));
    const Path first = paths_[own.first_path];
    const Path second = paths_[own.second_path];
    const Shape from = a.shape.at(first.origin + first.travel * now);
    const Shape to = b.shape.at(second.origin + second.travel * now);
    const float gap = gap_along(from, to, normal);
    const bool solid = solid_pair(*a.body, *b.body);
    if (own.manifold == none) {
        own.manifold = static_cast<std::uint32_t>(struck_.size());
        struck_.emplace_back();
    }
    struck_[own.manifold] = {own.pair, normal, contact_point(from, to, normal, gap), gap, now, corner, solid, true};
    if (!solid) return;

    // A surface that it began on is no blow, even where the next tile carries it on.
    const bool slides = gap_along(a.shape.at(a.start), b.shape.at(b.start), normal) <= resting_margin;
    const bool first_turned = turn(first.number, now, normal, slides ? std::optional(second.travel) : std::nullopt);
    const Vec2 first_travel = paths_[own.first_path].travel;
    const bool second_turned = turn(second.number, now, -normal, slides ? std::optional(first_travel) : std::nullopt);
    for (const auto& [number, turned] : {std::pair{first.number, first_turned}, {second.number, second_turned}}) {
        if (!turned) continue;
        for (std::uint32_t link = paths_[path_of_[number]].first_link; link != none; link = links_[link].next) {
            if (links_[link].candidate != event.candidate) predict(links_[link].candidate, now);
        }
    }
}

// It has met a rigid body, and must not go on to what lies behind that.
void Sweeper::halt(PathStop stop) {
    if (path_of_[stop.number] == none || !turn(stop.number, stop.time, {}, std::nullopt)) return;
    for (std::uint32_t link = paths_[path_of_[stop.number]].first_link; link != none; link = links_[link].next)
        predict(links_[link].candidate, stop.time);
}

// Stops a fast dynamic body, or keeps it out of a surface that moves by `slide_on`. Says whether its path changed.
bool Sweeper::turn(std::uint32_t number, float now, Vec2 normal, std::optional<Vec2> slide_on) {
    constexpr int most_turns = 6;
    if (!table_->is_fast(number) || table_->body(number).kind != BodyKind::dynamic) return false;
    Path& own = paths_[path_of_[number]];
    if (own.travel == Vec2{}) return false;
    const Vec2 here = own.origin + own.travel * now;

    Vec2 travel;
    if (slide_on) {
        const float excess = lesser(dot(*slide_on, normal), 0) - dot(own.travel, normal);
        if (excess <= contact_skin / 4) return false;
        travel = own.travel + normal * excess;
        // Beyond its proxy, it would meet bodies that it has not been paired with.
        const CollisionObject object = table_->object(number);
        const float swing = distance(object.start, object.shape.pos) / 2 + resting_margin;
        const bool strays = distance(here + travel * (1 - now), table_->proxies()[number].center) > swing;
        if (strays || own.turns >= most_turns) travel = {};
    }
    own.origin = here - travel * now;
    own.travel = travel;
    ++own.turns;
    return true;
}

}  // namespace rondo::detail
