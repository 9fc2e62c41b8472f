#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <vector>

#include <rondo/base/containers/id.hpp>
#include <rondo/physics/arcade/body.hpp>
#include <rondo/physics/collision/tile_grid.hpp>

namespace rondo {

struct RigidBody;
class Joints;

/// Names a body or a tile among the groups given to `Contacts::step` or to `Colliders`.
struct BodyId {
    std::uint32_t group = 0;       ///< Counts the arguments, each kind of entity as one: bodies, rigid ones, grids.
    std::uint32_t index = 0;       ///< Its slot in a pool, its position in a vector, or `TileGrid::index_of`.
    std::uint32_t generation = 0;  ///< Its generation in a pool, and otherwise 1. 0 names nothing.

    /// Whether it names something.
    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

namespace detail {

template <class T, class Kind>
concept HasBody = std::same_as<std::remove_const_t<T>, Kind> ||
                  requires(T& value) { requires std::same_as<decltype(value.body), Kind>; };
template <class T>
concept Rigid = HasBody<T, RigidBody>;
template <class T>
concept Bodied = HasBody<T, Body> || Rigid<T>;

template <class T>
concept BodyRange = requires(T& range) {
    std::data(range);
    std::size(range);
    requires Bodied<std::remove_reference_t<decltype(range[0])>>;
};

template <Bodied T>
auto* body_of(const T& value) {
    if constexpr (std::same_as<T, Body> || std::same_as<T, RigidBody>) {
        return const_cast<T*>(&value);
    } else {
        return const_cast<decltype(T::body)*>(&value.body);
    }
}

/// Its address tells types apart within one run. It points at itself so that no linker merges two.
template <class T>
struct TypeMark {
    static constexpr const void* mark = static_cast<const void*>(&mark);
};

/// The type of a group's members.
template <class Group>
struct MemberOf {
    using Type = Group;
};
template <class Group>
    requires(!Bodied<Group>) && requires(Group& group) { *std::begin(group); }
struct MemberOf<Group> {
    using Type = std::remove_reference_t<decltype(*std::begin(std::declval<Group&>()))>;
};

struct BodyEntry {
    Body* body;
    std::uint32_t index;
    std::uint32_t generation;
};

struct RigidEntry {
    RigidBody* body;
    std::uint32_t index;
    std::uint32_t generation;
};

/// How much of the rigid code a group needs, so that a game links no more than that.
enum class RigidUse { none, solids, solver };

template <template <class...> class Holder, class... Kinds>
constexpr bool holds_rigid(const Holder<Kinds...>*) {
    return (Rigid<Kinds> || ...);
}

template <class Source>
constexpr RigidUse rigid_use() {
    if constexpr (Bodied<Source> || BodyRange<Source>) {
        using Member = MemberOf<Source>::Type;
        return !Rigid<Member> ? RigidUse::none : std::is_const_v<Member> ? RigidUse::solids : RigidUse::solver;
    } else if constexpr (requires(Source* source) { holds_rigid(source); }) {
        return holds_rigid(static_cast<Source*>(nullptr)) ? RigidUse::solver : RigidUse::none;
    } else {
        return std::same_as<Source, Joints> ? RigidUse::solver : RigidUse::none;
    }
}

/// Bodies at even steps in memory, which need no list.
struct BodyRow {
    Body* first = nullptr;
    std::size_t stride = 0;  ///< Bytes.
    std::size_t count = 0;

    [[nodiscard]] Body& operator[](std::size_t i) const {
        return *reinterpret_cast<Body*>(reinterpret_cast<char*>(first) + i * stride);
    }
};

/// A game's value and its body. Both are null once it is gone; a tile grid has no body.
struct BodyOwner {
    void* value = nullptr;
    const Body* body = nullptr;
    const RigidBody* rigid = nullptr;
};

class ColliderSet;
struct BodyGroup;
void add_rigid_colliders(ColliderSet& set, const BodyGroup& source, std::uint32_t group);

/// One of the game's containers of bodies, without its type. It borrows the container, and is never state.
struct BodyGroup {
    void* source = nullptr;
    const void* type = nullptr;
    BodyOwner (*find)(void* source, BodyId id) = nullptr;  ///< Null for a tile grid.
    /// A group whose members have ids gives a list, and one whose members have only positions gives a row.
    void (*list)(void* source, std::vector<BodyEntry>& entries) = nullptr;
    BodyRow (*row)(void* source) = nullptr;
    /// A group of rigid bodies has these in their place. Its list replaces the entries.
    void (*rigid_list)(void* source, std::vector<RigidEntry>& entries) = nullptr;
    void (*add_colliders)(ColliderSet& set, const BodyGroup& source, std::uint32_t group) = nullptr;
    bool read_only = false;
    bool positional = false;  ///< Whether its members have only positions.

    [[nodiscard]] const TileGrid* tiles() const { return find ? nullptr : static_cast<const TileGrid*>(source); }
};

/// The arguments of one call, as groups: at most 64, so that a choice among them is one word.
class BodyGroups {
public:
    template <class... Groups>
    [[nodiscard]] static BodyGroups of(Groups&... groups) {
        BodyGroups result;
        (result.add(groups), ...);
        return result;
    }

    [[nodiscard]] const std::vector<BodyGroup>& all() const { return groups_; }
    [[nodiscard]] BodyOwner find(BodyId id) const;
    [[nodiscard]] Joints* joints() const { return joints_; }

    /// A bit for each group of `T`s, or for the one at `source`. There must be one, and writable unless `T` is const.
    template <class T>
    [[nodiscard]] std::uint64_t choose(const void* source = nullptr) const {
        return choose(TypeMark<std::remove_const_t<T>>::mark, source, !std::is_const_v<T>);
    }

private:
    void insert(const BodyGroup& group);
    [[nodiscard]] std::uint64_t choose(const void* type, const void* source, bool to_write) const;

    template <class T>
    static constexpr decltype(BodyGroup::add_colliders) colliders_of() {
        if constexpr (Rigid<T>) return add_rigid_colliders;
        return nullptr;
    }

    template <class T, class Source>
    static BodyGroup group_of(Source& source) {
        return {.source = const_cast<std::remove_const_t<Source>*>(&source),
                .type = TypeMark<std::remove_const_t<T>>::mark,
                .add_colliders = colliders_of<T>(),
                .read_only = std::is_const_v<Source> || std::is_const_v<T>};
    }

    template <class T>
    static BodyOwner owner(const T* value) {
        if constexpr (Rigid<T>) {
            return value ? BodyOwner{const_cast<T*>(value), nullptr, body_of(*value)} : BodyOwner{};
        } else {
            return value ? BodyOwner{const_cast<T*>(value), body_of(*value)} : BodyOwner{};
        }
    }

    template <class Source>
    void add(Source& source) {
        if constexpr (std::same_as<std::remove_const_t<Source>, TileGrid>) {
            insert(group_of<TileGrid>(source));
        } else if constexpr (std::same_as<Source, const Joints>) {
            // It is no group, and only a step has a use for it.
        } else if constexpr (std::same_as<Source, Joints>) {
            RONDO_ASSERT(!joints_, "step() takes one Joints; keep all of a scene's joints in it");
            joints_ = &source;
        } else if constexpr (Bodied<Source> || BodyRange<Source>) {
            add_positions(source);
        } else if constexpr (requires { add_kinds(source, &source); }) {
            add_kinds(source, &source);
        } else {
            static_assert(false,
                          "a group of bodies is a Body, a struct with a member `Body body`, a vector, array or Pool "
                          "of either, an Entities, or a TileGrid. A RigidBody may stand for the Body, and step() "
                          "takes a Joints too");
        }
    }

    template <class Source>
    void add_positions(Source& source) {
        BodyGroup group = group_of<typename MemberOf<Source>::Type>(source);
        group.positional = true;
        if constexpr (Rigid<typename MemberOf<Source>::Type>) {
            group.rigid_list = [](void* from, std::vector<RigidEntry>& entries) {
                Source& values = *static_cast<Source*>(from);
                if constexpr (Bodied<Source>) {
                    entries.assign({{body_of(values), 0, 1}});
                } else {
                    entries.resize(std::size(values));
                    std::uint32_t index = 0;
                    for (RigidEntry& entry : entries) entry = {body_of(values[index]), index, 1}, ++index;
                }
            };
        } else {
            group.row = [](void* from) {
                Source& values = *static_cast<Source*>(from);
                if constexpr (Bodied<Source>) {
                    return BodyRow{body_of(values), 0, 1};
                } else {
                    return std::size(values) > 0 ? BodyRow{body_of(values[0]), sizeof values[0], std::size(values)}
                                                 : BodyRow{};
                }
            };
        }
        group.find = [](void* from, BodyId id) {
            Source& values = *static_cast<Source*>(from);
            if constexpr (Bodied<Source>) {
                return owner(id.index == 0 ? &values : nullptr);
            } else {
                return owner(id.index < std::size(values) ? &values[id.index] : nullptr);
            }
        };
        insert(group);
    }

    // A Pool, an Entities, or any template over its kinds with their `each` and `find`.
    template <class Source, template <class...> class Holder, class... Kinds>
        requires(Bodied<Kinds> || ...)
    void add_kinds(Source& source, const Holder<Kinds...>*) {
        (add_kind<Kinds>(source), ...);
    }

    template <class T, class Source>
    void add_kind(Source& source) {
        if constexpr (Bodied<T> && requires { source.template pool<T>(); }) {
            add_kind<T>(source.template pool<T>());
        } else if constexpr (Bodied<T>) {
            BodyGroup group = group_of<T>(source);
            const auto list = [](void* from, auto& entries) {
                if constexpr (Rigid<T>) entries.clear();
                static_cast<Source*>(from)->each([&]<class Kind>(const Kind& value, Id<Kind> id) {
                    if constexpr (std::same_as<Kind, T>) entries.push_back({body_of(value), id.index, id.generation});
                });
            };
            if constexpr (Rigid<T>) {
                group.rigid_list = list;
            } else {
                group.list = list;
            }
            group.find = [](void* from, BodyId id) {
                return owner<T>(static_cast<Source*>(from)->find(Id<T>{id.index, id.generation}));
            };
            insert(group);
        }
    }

    std::vector<BodyGroup> groups_;
    Joints* joints_ = nullptr;
};

}  // namespace detail
}  // namespace rondo
