#include <rondo/physics/arcade/body_groups.hpp>

namespace rondo::detail {

void BodyGroups::insert(const BodyGroup& group) {
    RONDO_ASSERT(groups_.size() < 64, "physics takes at most 64 groups of bodies; put lone bodies in one vector");
    const auto rank = [](const BodyGroup& of) { return of.tiles() ? 2 : of.rigid_list ? 1 : 0; };
    auto place = groups_.end();
    for (auto other = groups_.begin(); other != groups_.end(); ++other) {
        RONDO_ASSERT(other->source != group.source || other->type != group.type,
                     "one group of bodies was passed twice; pass each once");
        if (place == groups_.end() && rank(*other) > rank(group)) place = other;
    }
    groups_.insert(place, group);
}

BodyOwner BodyGroups::find(BodyId id) const {
    if (!id || id.group >= groups_.size()) return {};
    const BodyGroup& group = groups_[id.group];
    if (const TileGrid* tiles = group.tiles()) {
        return tiles->at(tiles->cell_of(id.index)) == TileShape::empty ? BodyOwner{} : BodyOwner{group.source};
    }
    return group.find(group.source, id);
}

std::uint64_t BodyGroups::choose(const void* type, const void* source, bool to_write) const {
    std::uint64_t chosen = 0;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        if (groups_[i].type != type || (source && groups_[i].source != source)) continue;
        RONDO_ASSERT(!(to_write && groups_[i].read_only), "this group was passed as const; ask for `const T`");
        chosen |= std::uint64_t{1} << i;
    }
    RONDO_ASSERT(chosen != 0, "this {} is not among the groups; pass it to step() or Colliders, and name it as there",
                 source ? "object" : "type");
    return chosen;
}

}  // namespace rondo::detail
