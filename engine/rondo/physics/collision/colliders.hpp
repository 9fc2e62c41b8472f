#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include <rondo/physics/arcade/body_groups.hpp>

namespace rondo {

class RigidShape;

namespace detail {
/// The address of a `Body` or a `RigidBody`.
struct AnyBody {
    constexpr AnyBody(std::nullptr_t = nullptr) {}
    constexpr AnyBody(const Body* body) : address(body) {}
    constexpr AnyBody(const RigidBody* body) : address(body) {}

    const void* address = nullptr;
};
}  // namespace detail

/// Which bodies a query sees.
struct BodyFilter {
    std::uint16_t mask = 0xffff;  ///< The layers to look in.
    bool sensors = true;          ///< Whether sensors count.
    detail::AnyBody ignore{};     ///< The address of one to leave out, such as the asker's own.
};

/// What a ray, a cast or `nearest` found.
struct BodyHit {
    BodyId id{};
    Vec2 point{};        ///< On its surface, or the start if that is inside it.
    Vec2 normal{};       ///< Out of its surface.
    float distance = 0;  ///< Pixels from the start; for a cast, how far the shape gets.
};

/// Groups of bodies and tiles, to ask about. It notes where the bodies are as it is made, and borrows the groups: keep
/// it in a local, made after things have moved. Values removed since are not found, nor are bodies with a NaN.
///
/// Making it costs a pass over the bodies, and so do its first queries. Many queries build a tree, and then take
/// logarithmic time. A query with a NaN or an infinity in it finds nothing. Use it on one thread.
class Colliders {
public:
    /// Takes the kinds of group that `Contacts::step` does, const or not.
    template <class... Groups>
        requires(!std::is_same_v<const Groups, const Colliders> && ...)
    Colliders(Groups&... groups) : groups_(detail::BodyGroups::of(groups...)), set_(gather(groups_)) {}

    /// All that holds a point, in the order of their ids.
    [[nodiscard]] std::vector<BodyId> at(Vec2 point, const BodyFilter& filter = {}) const;
    /// All that touches a box, in the order of their ids.
    [[nodiscard]] std::vector<BodyId> in_box(Rect area, const BodyFilter& filter = {}) const;
    /// All that touches a box that is turned about its middle, in the order of their ids.
    [[nodiscard]] std::vector<BodyId> in_box(Rect area, float angle, const BodyFilter& filter = {}) const;
    /// All that touches a shape at this place and angle, in the order of their ids.
    [[nodiscard]] std::vector<BodyId> in_shape(const RigidShape& shape, Vec2 pos, float angle = 0,
                                               const BodyFilter& filter = {}) const;
    /// All that touches a circle, in the order of their ids.
    [[nodiscard]] std::vector<BodyId> in_circle(Vec2 center, float radius, const BodyFilter& filter = {}) const;
    /// The first thing on a line. One that holds `from` is hit at distance 0.
    [[nodiscard]] std::optional<BodyHit> ray(Vec2 from, Vec2 to, const BodyFilter& filter = {}) const;
    /// The first thing in the way if `body` moved by `motion`. That is never itself, what its layer and mask do not
    /// meet, what it only leaves or slides along, or the open side of a one-way platform.
    [[nodiscard]] std::optional<BodyHit> cast(const Body& body, Vec2 motion, const BodyFilter& filter = {}) const;
    /// The same for a rigid body, which does not turn on the way.
    template <std::same_as<RigidBody> Rigid>
    [[nodiscard]] std::optional<BodyHit> cast(const Rigid& body, Vec2 motion, const BodyFilter& filter = {}) const {
        return cast_rigid(body, motion, filter);
    }
    /// The thing whose surface is nearest to a point, within `reach` pixels.
    [[nodiscard]] std::optional<BodyHit> nearest(Vec2 point, float reach, const BodyFilter& filter = {}) const;
    /// Up to `count` things within `reach` pixels of a point, nearest first. Each tile is one thing.
    [[nodiscard]] std::vector<BodyHit> nearest(int count, Vec2 point, float reach, const BodyFilter& filter = {}) const;

    /// The value that an id names, or null if it is gone or no `T`: `find<Enemy>(hit->id)`.
    template <class T>
    [[nodiscard]] T* find(BodyId id) const {
        return static_cast<T*>(value_in(groups_.choose<T>(), id));
    }
    /// The value that an id names, or null if it is not in this group: `find(walls, hit->id)`.
    template <class Group, class T = detail::MemberOf<Group>::Type>
    [[nodiscard]] T* find(Group& group, BodyId id) const {
        return static_cast<T*>(value_in(groups_.choose<T>(&group), id));
    }
    /// The same id for the value's pool, or the default id if it is gone or no `T`.
    template <class T>
    [[nodiscard]] Id<T> id_of(BodyId id) const {
        return find<const T>(id) ? Id<T>{id.index, id.generation} : Id<T>{};
    }

private:
    friend class detail::ColliderSet;

    static std::shared_ptr<detail::ColliderSet> gather(const detail::BodyGroups& groups);
    [[nodiscard]] std::optional<BodyHit> cast_rigid(const RigidBody& body, Vec2 motion, const BodyFilter& filter) const;
    [[nodiscard]] void* value_in(std::uint64_t chosen, BodyId id) const {
        return (chosen >> (id.group & 63) & 1) != 0 ? groups_.find(id).value : nullptr;
    }

    detail::BodyGroups groups_;
    std::shared_ptr<detail::ColliderSet> set_;
};

}  // namespace rondo
