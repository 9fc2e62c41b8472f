#include <algorithm>
#include <utility>

#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/rigid/fixed_solids.hpp>

namespace rondo {
namespace detail {

void FixedSolids::gather(const BodyGroups& groups) {
    members_.clear();
    std::uint64_t digest = 0;
    for (std::uint32_t group = 0; group < groups.all().size(); ++group) {
        const BodyGroup& source = groups.all()[group];
        if (!source.rigid_list) continue;
        source.rigid_list(source.source, entries_);
        for (const auto [body, index, generation] : entries_) {
            RONDO_ASSERT(body->kind == BodyKind::fixed || !source.read_only,
                         "step() moves bodies; pass only fixed ones as const");
            if (body->kind != BodyKind::fixed) continue;
            members_.push_back({body, {group, index, generation}});
            digest = chained(digest, form_digest(*body) + motion_digest(*body));
            digest = chained(digest, (std::uint64_t{generation} << 32 | index) * 64 + group);
        }
    }
    if (std::exchange(digest_, digest) != digest) rebuild();
}

void FixedSolids::rebuild() {
    std::size_t count = 0;
    for (const Member& member : members_) count += std::max<std::size_t>(member.body->shape.pieces().size(), 1);
    pieces.clear();
    invalid_.clear();
    hulls_.clear();
    hulls_.reserve(count);
    stand_ins_.clear();
    stand_ins_.reserve(members_.size());
    tree_ = {};
    for (const auto& [body, id] : members_) {
        if (!problem_of(*body).empty()) {
            invalid_.push_back(id);
            continue;
        }
        stand_ins_.push_back({.kind = BodyKind::fixed,
                              .sensor = body->sensor,
                              .one_way = body->one_way,
                              .layer = body->layer,
                              .mask = body->mask,
                              .restitution = body->restitution});
        const Pose pose{{}, direction(body->angle)};
        each_piece(*body, [&](const ShapePiece& piece) {
            const Shape shape = hulls_.emplace_back().hold(placed(piece.convex, pose), body->pos);
            pieces.push_back({shape, id, &stand_ins_.back()});
            tree_.add({shape.pos - shape.extent(), shape.pos + shape.extent()});
        });
    }
}

void FixedSolids::pair(std::uint32_t number, const Proxy& proxy, std::uint32_t first, std::vector<PairKey>& pairs) {
    const Vec2 extent = proxy.extent + Vec2{1, 1} * (resting_margin + elastic_margin);
    const auto clearance = [low = proxy.center - extent, high = proxy.center + extent](const Bounds& box) {
        return greater(greater(box.low.x - high.x, low.x - box.high.x),
                       greater(box.low.y - high.y, low.y - box.high.y));
    };
    tree_.search(0, clearance, [&](std::uint32_t piece, float) {
        const Body& solid = *pieces[piece].body;
        if ((proxy.mask & solid.layer) != 0 && (proxy.layer & solid.mask) != 0)
            pairs.push_back(pair_key(number, first + piece));
    });
}

void report_invalid_rigid(std::span<const BodyId> invalid, std::span<const BodyId> known, const BodyGroups& groups,
                          std::vector<BodyId>& all) {
    constexpr int most_lines = 8;
    int lines = 0;
    for (const BodyId id : invalid) {
        all.push_back(id);
        if (std::binary_search(known.begin(), known.end(), id) || ++lines > most_lines) continue;
        const RigidBody& body = *groups.find(id).rigid;
        log_line("warning: rigid body {} of group {}, at ({}, {}), is left out of physics: {}", id.index, id.group,
                 body.pos.x, body.pos.y, problem_of(body));
    }
    if (lines > most_lines) log_line("warning: so are {} more; Contacts::invalid() lists them", lines - most_lines);
}

}  // namespace detail

void Contacts::advance_among_solids(const Step& time, const detail::BodyGroups& groups) {
    auto& solids = scratch_.part<detail::FixedSolids>(detail::StepScratch::solids);
    solids.gather(groups);
    const std::vector<BodyId> known = invalid_;
    advance(time, groups, &solids);
    detail::report_invalid_rigid(solids.invalid(), known, groups, invalid_);
}

}  // namespace rondo
