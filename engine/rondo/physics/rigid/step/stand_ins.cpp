#include <algorithm>

#include <rondo/physics/rigid/step/body_set.hpp>

// A `Body` takes part in the rigid step as a rigid body that cannot turn. If it is dynamic and near a rigid body that
// may move, it is a guest, and that step's result replaces the arcade step's.
namespace rondo::detail {
namespace {

bool was_steered(const Body& host, const Step& step) {
    return host.kind != BodyKind::fixed && host.moved_in(step.count) && in_world(unsealed(host.trail).from);
}

RigidBody stand_in_for(const Body& host, const Step& step) {
    RigidBody body{.pos = host.pos,
                   .vel = host.vel,
                   .radius = host.radius,
                   .size = host.size,
                   .kind = host.kind,
                   .sensor = host.sensor,
                   .one_way = host.one_way,
                   .layer = host.layer,
                   .mask = host.mask,
                   .density = 1,
                   .restitution = host.restitution,
                   .friction = host.friction,
                   .drag = host.drag,
                   .gravity_scale = host.gravity_scale,
                   .can_turn = false,
                   .can_sleep = false};
    if (body.radius == 0 && (host.kind == BodyKind::dynamic ? lesser : greater)(body.size.x, body.size.y) == 0)
        body.radius = contact_skin;
    if (host.kind == BodyKind::dynamic)
        body.density = host.mass / ((body.size.x + 2 * body.radius) * (body.size.y + 2 * body.radius) -
                                    (4 - pi) * body.radius * body.radius);
    if (was_steered(host, step)) {
        body.pos = unsealed(host.trail).from;
        body.vel = step.dt > 0 ? (host.pos - body.pos) / step.dt : Vec2{};
        body.drag = body.gravity_scale = 0;
    }
    return body;
}

}  // namespace

void BodySet::list(const BodyGroups& groups, const Step& step, RigidState& state) {
    state_ = &state;
    groups_.resize(groups.all().size());
    grids.clear();
    renamed_.clear();
    grids_digest_ = 0;
    has_plain_ = false;
    std::vector<BodyEntry> hosts;
    std::uint32_t numbers = 0;
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        const BodyGroup& source = groups.all()[group];
        GroupList& list = groups_[group];
        list.plain = !source.rigid_list;
        list.nameless = list.plain || source.read_only;
        list.positional = source.positional;
        if (const TileGrid* grid = source.tiles()) {
            if (grids.empty()) state.first_grid = group;
            grids.push_back(grid);
            const Rect area = grid->bounds();
            const std::array surface{area.x, area.y, area.w, area.h, grid->friction, static_cast<float>(grid->layer)};
            grids_digest_ = chained(grids_digest_, digest_of<sizeof surface>(&surface));
            list.entries.clear();
        } else if (source.rigid_list) {
            source.rigid_list(source.source, list.entries);
            const auto is_fixed = [](const RigidEntry& entry) { return entry.body->kind == BodyKind::fixed; };
            RONDO_ASSERT(!source.read_only || std::ranges::all_of(list.entries, is_fixed),
                         "step() moves bodies; pass only fixed ones as const");
        } else {
            hosts.clear();
            if (source.list) source.list(source.source, hosts);
            const BodyRow row = source.row ? source.row(source.source) : BodyRow{};
            for (std::uint32_t i = 0; i < row.count; ++i) hosts.push_back({&row[i], i, 1});
            list.entries.resize(hosts.size());
            list.stand_ins.resize(hosts.size());
            list.hosts.resize(hosts.size());
            for (std::size_t i = 0; i < hosts.size(); ++i) {
                const auto [host, index, generation] = hosts[i];
                RigidBody& body = list.stand_ins[i] = stand_in_for(*host, step);
                unsealed(body.trail).place = source.row && !source.read_only ? unsealed(host->trail).place : index + 1;
                list.entries[i] = {&body, index, generation};
                const bool steered = was_steered(*host, step);
                list.hosts[i] = {host, steered, body.vel, steered ? host->vel - body.vel : Vec2{}};
            }
            list.first_number = numbers;
            numbers += static_cast<std::uint32_t>(hosts.size());
            has_plain_ = has_plain_ || !hosts.empty();
        }
        list.slots.resize(list.entries.size());
    }
    RONDO_ASSERT(grids.size() <= 32, "a step with rigid bodies takes at most 32 tile grids");
}

void BodySet::follow_hosts() {
    for (GroupList& list : groups_) {
        for (std::size_t i = 0; list.plain && i < list.entries.size(); ++i) {
            const GroupList::Host& host = list.hosts[i];
            list.stand_ins[i].pos = host.body->pos;
            list.stand_ins[i].vel = host.steered ? host.steering : host.body->vel;
        }
    }
}

std::span<const PathStop> BodySet::stopped_guests() {
    // Pixels, so that the arcade step still finds a `Body` or a tile that stopped it.
    constexpr float beyond = 0.5f;
    stops_.clear();
    if (time_.dt == 0) return stops_;
    for (const std::uint32_t head : guests_) {
        const float planned = members[head].planned.length();
        const float reached = dot(motions[head].travel, members[head].planned.normalized()) + beyond;
        if (planned <= greater(reached, beyond)) continue;
        const GroupList& list = groups_[slots()[head].id.group];
        const auto index = static_cast<std::uint32_t>(members[head].body - list.stand_ins.data());
        stops_.push_back({greater(reached, 0) / planned, list.first_number + index});
    }
    std::stable_sort(stops_.begin(), stops_.end());
    return stops_;
}

void BodySet::send_guests_home() {
    for (const std::uint32_t head : guests_) {
        const GroupList& list = groups_[slots()[head].id.group];
        const RigidBody& guest = *members[head].body;
        const GroupList::Host& host = list.hosts[&guest - list.stand_ins.data()];
        host.body->pos = guest.pos;
        host.body->vel = guest.vel + host.own_vel;
    }
}

}  // namespace rondo::detail
