#include <algorithm>
#include <utility>

#include <rondo/base/always_inline.hpp>
#include <rondo/base/prefetch.hpp>
#include <rondo/physics/collision/tile_shapes.hpp>
#include <rondo/physics/rigid/step/body_set.hpp>

namespace rondo::detail {
namespace {

RONDO_ALWAYS_INLINE inline void sweep_box(Box& box, Vec2 center, Vec2 extent, const Motion& motion) {
    const float pad = motion.pad + motion.swing;
    const Vec2 back{lesser(motion.travel.x, 0) - pad, lesser(motion.travel.y, 0) - pad};
    const Vec2 forth{greater(motion.travel.x, 0) + pad, greater(motion.travel.y, 0) + pad};
    box.low = center - extent + back;
    box.high = center + extent + forth;
}

}  // namespace

void BodySet::reform(RigidMember& member, const RigidBody& body, bool plain) {
    member.traits = 0;
    member.digest = 0;
    if (!form_problem(body).empty()) return;
    const bool dynamic = body.kind == BodyKind::dynamic;
    const MassProperties mass = body.kind == BodyKind::fixed ? MassProperties{} : mass_of(body);
    member.inverse_mass = dynamic ? 1 / mass.mass : 0;
    member.inverse_inertia = dynamic && body.can_turn ? 1 / mass.inertia : 0;
    member.center = mass.center;
    member.reach = 0;
    member.thickness = largest_shape;
    each_piece(body, [&](const ShapePiece& piece) {
        member.thickness = lesser(member.thickness, piece.thickness);
        for (const Vec2 point : std::span(piece.convex.points).first(piece.convex.count))
            member.reach = greater(member.reach, distance(point, mass.center));
    });

    const bool box = dynamic && body.shape.empty() && body.radius == 0 && !body.sensor && !body.one_way;
    const auto when = [](bool holds, PieceTag::Trait trait) { return holds ? unsigned{trait} : 0; };
    member.traits = static_cast<std::uint16_t>(
        PieceTag::present | when(!plain && body.kind != BodyKind::fixed, PieceTag::mover) |
        when(body.kind == BodyKind::fixed, PieceTag::fixed) | when(!dynamic, PieceTag::inert) |
        when(plain, PieceTag::plain) | when(body.sensor, PieceTag::sensor) | when(body.one_way, PieceTag::one_way) |
        when(box, PieceTag::box) | when(body.shape.pieces().size() > 1, PieceTag::compound));
}

// The tiles around it count too, so that it wakes when one of them changes.
std::uint64_t BodySet::digest_while_still(const RigidMember& member) const {
    const RigidBody& body = *member.body;
    std::uint64_t digest = member.form + motion_digest(body);
    if (!grids.empty() && (member.traits & PieceTag::mover) != 0) {
        const Rect area =
            body.shape.empty() ? Rect::around(body.pos, {}).grown(member.reach + body.radius) : body.bounds();
        digest += grids_digest_;
        for (const TileGrid* grid : grids) {
            each_tile_near(*grid, area.center(), area.size() / 2 + Vec2{1, 1}, [&](Vec2i cell) {
                digest =
                    chained(digest, std::uint64_t{grid->index_of(cell)} << 8 | static_cast<unsigned>(grid->at(cell)));
            });
        }
    }
    return digest | 1;
}

void BodySet::load(std::uint32_t head, RigidBody& body, const GroupList& list, Vec2 turn) {
    RigidMember& member = members[head];
    Slot& slot = slots()[head];
    member.body = &body;
    if (const std::uint64_t form = form_of(body, list.plain); form != member.form) {
        member.form = form;
        reform(member, body, list.plain);
    }
    for (std::uint32_t piece = 1; piece < slot.pieces; ++piece) news_[head + piece] = quiet;
    if (member.traits == 0 || !has_sound_motion(body)) {
        news_[head] = broken;
        slot.digest = member.digest = 0;
        for (std::uint32_t i = 0; i < slot.pieces; ++i) {
            if (i > 0) members[head + i] = {};
            clear_piece(head + i, head, PieceTag::active);
        }
        return;
    }

    const bool dynamic = body.kind == BodyKind::dynamic;
    RigidTrail& trail = unsealed(body.trail);
    if (!list.nameless) {
        if (!slot.asleep && !(trail.rest >= 0)) trail.rest = 0;
        if (!dynamic) trail.force = {}, trail.torque = 0;
    }
    const bool still =
        dynamic ? slot.asleep && !list.plain : body.kind == BodyKind::fixed || (body.vel == Vec2{} && body.spin == 0);
    const std::uint64_t digest = still ? digest_while_still(member) : 0;
    const bool active = !still || digest != slot.digest;
    slot.digest = digest;
    news_[head] = active && (slot.asleep || slot.bears) ? stirs : quiet;
    if (!active && member.digest == digest) return;

    member.digest = active ? 0 : digest;
    unsigned traits = active ? PieceTag::active : 0;
    if (!dynamic) {
        traits |= still ? 0 : PieceTag::moving;
    } else if (list.plain) {
        traits |= PieceTag::moving | (body.sensor ? 0 : PieceTag::visitor);
    } else {
        traits |= still ? PieceTag::asleep : PieceTag::solved;
    }
    refresh(head, traits, turn);
}

// The piece's box is set already. Fields are written one by one, since a read of several would wait for them.
inline void BodySet::set_piece(std::uint32_t piece, std::uint32_t head, unsigned traits, unsigned layer,
                               unsigned mask) {
    PieceTag& tag = tags[piece];
    const unsigned changed = tag.traits ^ traits;
    unsigned mark = layer != 0 && !roomy[piece].holds(boxes[piece]) ? escaped : 0;
    if ((changed | (tag.head ^ head) | (tag.layer ^ layer) | (tag.mask ^ mask)) != 0) {
        const bool anew = tag.head != head || tag.layer != layer || tag.mask != mask ||
                          (changed & (PieceTag::lasting | (traits & PieceTag::active))) != 0;
        mark |= anew ? renewed : (changed & PieceTag::active) != 0 ? stilled : 0;
        tag = {head, static_cast<std::uint16_t>(traits), static_cast<std::uint16_t>(layer),
               static_cast<std::uint16_t>(mask)};
    }
    if (mark != 0) marks[piece] |= static_cast<std::uint8_t>(mark);
}

void BodySet::clear_piece(std::uint32_t piece, std::uint32_t head, unsigned traits) {
    boxes[piece] = no_box;
    set_piece(piece, head, traits, 0, 0);
}

void BodySet::refresh(std::uint32_t head, unsigned traits, Vec2 turn) {
    const RigidMember& member = members[head];
    const RigidBody& body = *member.body;
    Motion& motion = motions[head];
    prefetch(&motion, 12 * sizeof motion);
    motion.center = body.shape.empty() ? body.pos : body.pos + turned(member.center, turn);
    motion.turn = turn;
    motion.half = body.size * 0.5f;
    motion.pad = least_pad;
    motion.thickness = member.thickness;
    const bool moves = (traits & (PieceTag::solved | PieceTag::moving)) != 0;
    motion.travel = moves ? body.vel.limited(fastest) * time_.dt : Vec2{};
    motion.angle = moves ? body.spin * time_.dt : 0;
    motion.swing = lesser(std::fabs(motion.angle), 2) * member.reach;
    if (moves && body.kind == BodyKind::dynamic) {
        const Vec2 push = time_.gravity * body.gravity_scale + unsealed(body.trail).force * member.inverse_mass;
        motion.pad += lesser(std::fabs(push.x) + std::fabs(push.y), fastest) * time_.dt * time_.dt;
    }

    traits |= member.traits;
    if (body.shape.empty()) {
        const Vec2 lean = absolute(turn);
        const Vec2 extent{dot(motion.half, lean) + body.radius, dot(motion.half, {lean.y, lean.x}) + body.radius};
        sweep_box(boxes[head], body.pos, extent, motion);
        return set_piece(head, head, traits, extent == Vec2{} ? 0 : body.layer, body.mask);
    }
    std::uint32_t piece = head;
    for (const ShapePiece& part : body.shape.pieces()) {
        const Shape around = box_around(placed(part.convex, {{}, turn}));
        if (piece != head) members[piece] = {};
        sweep_box(boxes[piece], body.pos + around.pos, around.extent(), motion);
        set_piece(piece++, head, traits, body.layer, body.mask);
    }
}

void BodySet::count() {
    solved.clear();
    moving.clear();
    unsigned seen = 0;
    bool settling = false;
    for (std::uint32_t head = 0; head < tags.size(); ++head) {
        const PieceTag tag = tags[head];
        seen |= tag.traits;
        if (!tag.is(PieceTag::active) || tag.head != head) continue;
        if (tag.is(PieceTag::solved)) {
            solved.push_back(head);
        } else if (tag.is(PieceTag::moving)) {
            moving.push_back(head);
        } else {
            settling = true;
        }
    }
    any_dormant = (seen & (PieceTag::asleep | PieceTag::visitor)) != 0;
    if (settling) state_->settling = 1;
}

void BodySet::wake(std::uint32_t head) {
    const Slot& slot = slots()[head];
    if (slot.asleep) {
        waking_.resize(slots().size());
        waking_[std::min<std::size_t>(slot.island, waking_.size() - 1)] = 1;
    } else if (tags[head].is(PieceTag::solved) && members[head].body) {
        members[head].body->wake();
    }
}

bool BodySet::rouse() {
    if (waking_.empty()) return false;
    const std::span all = slots();
    for (std::uint32_t head = 0; head < all.size(); ++head) {
        Slot& slot = all[head];
        if (!slot.asleep || !waking_[std::min<std::size_t>(slot.island, waking_.size() - 1)]) continue;
        slot.asleep = 0;
        slot.island = 0;
        if (slot.bears) stirred_.push_back(head);
        if (members[head].body && !slot.nameless) members[head].body->wake();
        if (!tags[head].is(PieceTag::asleep) || !members[head].body) continue;
        slot.digest = members[head].digest = 0;
        refresh(head, PieceTag::active | PieceTag::solved, turn_of(members[head].body->angle));
    }
    waking_.clear();
    return true;
}

void BodySet::invite(std::uint32_t head) {
    std::uint16_t& traits = tags[head].traits;
    traits = static_cast<std::uint16_t>((traits & ~(PieceTag::visitor | PieceTag::moving)) | PieceTag::solved);
    guests_.push_back(head);
}

void BodySet::put_to_sleep(std::uint32_t head, std::uint32_t island) {
    RigidBody& body = *members[head].body;
    body.vel = {};
    body.spin = 0;
    unsealed(body.trail).rest = -1;
    Slot& slot = slots()[head];
    slot.asleep = 1;
    slot.island = island;
    slot.digest = digest_while_still(members[head]);
}

void BodySet::move(std::uint32_t head, Vec2 travel, float angle) {
    RigidMember& member = members[head];
    RigidBody& body = *member.body;
    RigidTrail& trail = unsealed(body.trail);
    if (time_.first || trail.tick != time_.tick) {
        trail.from = body.pos;
        trail.turn = 0;
        trail.tick = time_.tick;
    }
    trail.turn += angle;
    body.angle += angle;
    if (std::fabs(body.angle) > pi) body.angle = wrap_angle(body.angle);

    Motion& motion = motions[head];
    member.planned = std::exchange(motion.travel, travel);
    motion.angle = angle;
    motion.swing = lesser(std::fabs(angle), 2) * member.reach;
    if (!body.shape.empty()) travel += turned(member.center, motion.turn) - turned(member.center, turn_of(body.angle));
    body.pos += travel;
}

}  // namespace rondo::detail
