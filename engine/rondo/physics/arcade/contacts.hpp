#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <rondo/physics/arcade/body_contact.hpp>
#include <rondo/physics/rigid/rigid_state.hpp>

namespace rondo {

class ContactView;

/// How `Contacts` moves bodies.
struct ContactOptions {
    Vec2 gravity{};      ///< Pixels a second, each second.
    int iterations = 8;  ///< Passes over a large heap; small ones get more. More, up to 4,096, make it firmer.
    int sub_steps = 4;   ///< For rigid bodies, from 1 to 64. Those that bear a heavy load take more by themselves.

    /// Whether a step can use them. A save or a peer's world with others is refused.
    [[nodiscard]] bool well_formed() const;
};

namespace detail {
struct Workspace;
class FixedPieces;
class RigidPartner;

/// Scratch of a type that only some games link.
class ScratchPart {
public:
    virtual ~ScratchPart() = default;
};

/// Memory that one step leaves to the next, and that no result depends on. A copy starts with none.
class StepScratch {
public:
    StepScratch() noexcept;
    StepScratch(const StepScratch&) noexcept;
    StepScratch(StepScratch&&) noexcept;
    StepScratch& operator=(const StepScratch&) noexcept {  // NOLINT(bugprone-unhandled-self-assignment)
        forget_listing();
        stepped = 0;
        return *this;
    }
    StepScratch& operator=(StepScratch&&) noexcept;
    ~StepScratch();

    /// The count of the last step that this very object ran. One that is stored may be any number.
    std::uint32_t stepped = 0;

    Workspace& get();

    enum Part : std::uint8_t { solids, solver, listing };
    template <class T>
    T& part(Part which) {
        if (!parts_[which]) parts_[which] = std::make_unique<T>();
        return static_cast<T&>(*parts_[which]);
    }
    void forget_listing() noexcept { parts_[listing].reset(); }

private:
    std::unique_ptr<Workspace> workspace_;
    std::array<std::unique_ptr<ScratchPart>, 3> parts_;
};
}  // namespace detail

/// A scene's field that moves its bodies, keeps them apart, and remembers which touch. The bodies stay the game's.
class Contacts {
public:
    ContactOptions options;  ///< May be changed between ticks.

    Contacts() = default;
    /// `Contacts contacts{{.gravity = {0, 900}}};`
    Contacts(const ContactOptions& initial) : options(initial) {}

    /// Runs one tick, and gives its contacts to visit. Pass the same groups in the same order each tick: a `Body`, a
    /// struct with a `body`, a vector, array or `Pool` of either, an `Entities`, or a `TileGrid`. A `RigidBody`
    /// may stand wherever a `Body` does, and one `Joints` may be among them.
    template <class... Groups>
    ContactView step(const Step& time, Groups&... groups);
    /// The last step's contacts again, for a later hook. Pass the groups that `step` had.
    template <class... Groups>
    [[nodiscard]] ContactView among(Groups&... groups) const;

    /// The pairs that touch, ordered by `a` and then `b`, and after them those that ended. Rigid bodies have one for
    /// each two convex pieces that touch. The first call after a step lists those, so make it on one thread.
    [[nodiscard]] std::span<const BodyContact> all() const;
    /// The bodies that the last step left out for a NaN, infinite or negative number. Each is logged once.
    [[nodiscard]] std::span<const BodyId> invalid() const { return invalid_; }

    void reflect(auto& field) {
        field("options", options);
        field("pairs", pairs_);
        field("invalid", invalid_);
        field("tick", tick_);
        field("rigid", rigid_);
    }

private:
    void advance(const Step& time, const detail::BodyGroups& groups, detail::FixedPieces* solids = nullptr,
                 detail::RigidPartner* rigid = nullptr);
    void advance_among_solids(const Step& time, const detail::BodyGroups& groups);
    void advance_rigid(const Step& time, const detail::BodyGroups& groups);
    [[nodiscard]] ContactView view_of(detail::BodyGroups groups) const;
    [[nodiscard]] ContactView view_with_rigid(detail::BodyGroups groups) const;

    std::vector<BodyContact> pairs_;
    std::vector<BodyId> invalid_;
    std::uint32_t tick_ = 0;
    detail::RigidState rigid_;
    mutable detail::StepScratch scratch_;
};

/// A tick's contacts, joined to the game's own values. It borrows them and the `Contacts`: keep it in a local.
///
/// Name each side by its type, or by the group itself: `each<Bullet, Enemy>(f)`, `each<Enemy>(ship, f)` or
/// `each(ship, walls, f)`. `f` takes the two values, the group's first, and may take a `ContactBetween` too.
/// Fast bodies' hits come first, earliest first, and then the rest in the order of `Contacts::all`.
class ContactView {
public:
    /// Visits each pair that touches, unless one of the two has since been removed, or their masks changed to differ.
    template <class... Kinds>
    void each(auto&&... groups_and_visitor) const {
        select<Pairs::touching, Kinds...>(groups_and_visitor...);
    }
    /// Like `each`, for the pairs that did not touch in the tick before. A grid is one thing: the contact is that of
    /// the cell struck first or hardest, with the impulse of them all.
    template <class... Kinds>
    void began(auto&&... groups_and_visitor) const {
        select<Pairs::began, Kinds...>(groups_and_visitor...);
    }
    /// Visits each pair that stopped touching. The visitor takes two pointers: null stands for a removed value.
    /// A body leaves a grid once, when it touches no cell.
    template <class... Kinds>
    void ended(auto&&... groups_and_visitor) const {
        select<Pairs::ended, Kinds...>(groups_and_visitor...);
    }
    /// Like `each`, for the pairs in which a rigid body struck a blow, though they may have touched already.
    /// The contact's `speed` says how fast they closed.
    template <class... Kinds>
    void struck(auto&&... groups_and_visitor) const {
        select<Pairs::struck, Kinds...>(groups_and_visitor...);
    }
    /// Visits, once each, the dynamic bodies that are squeezed and have no room: `crushed<Crate>(f)` or
    /// `crushed(hero, f)`. `f` takes the value, and may take its `Id` too.
    template <class T>
    void crushed(auto&& visitor) const {
        visit_crushed<T>(nullptr, visitor);
    }
    template <class Group>
    void crushed(Group& group, auto&& visitor) const {
        visit_crushed<typename detail::MemberOf<Group>::Type>(&group, visitor);
    }

private:
    friend class Contacts;
    enum class Pairs { touching, struck, began, ended };
    using Call = void (*)(void* visitor, void* a, void* b, const BodyContact& contact);

    ContactView(std::span<const BodyContact> pairs, detail::BodyGroups groups)
        : pairs_(pairs), groups_(std::move(groups)) {}

    template <Pairs Which, class A, class B>
    void select(auto& visitor) const {
        visit<Which, A, B>(nullptr, nullptr, visitor);
    }
    template <Pairs Which, class B, class GroupA>
    void select(GroupA& a, auto& visitor) const {
        visit<Which, typename detail::MemberOf<GroupA>::Type, B>(&a, nullptr, visitor);
    }
    template <Pairs Which, class GroupA, class GroupB>
    void select(GroupA& a, GroupB& b, auto& visitor) const {
        visit<Which, typename detail::MemberOf<GroupA>::Type, typename detail::MemberOf<GroupB>::Type>(&a, &b, visitor);
    }

    template <Pairs Which, class A, class B>
    void visit(const void* group_a, const void* group_b, auto& visitor) const {
        auto typed = [&](A* a, B* b, const BodyContact& c) {
            const ContactBetween<std::remove_const_t<A>, std::remove_const_t<B>> contact{{c.a.index, c.a.generation},
                                                                                         {c.b.index, c.b.generation},
                                                                                         c.phase,
                                                                                         c.normal,
                                                                                         c.point,
                                                                                         c.depth,
                                                                                         c.time,
                                                                                         c.impulse,
                                                                                         c.speed()};
            const auto call = [&](auto&& first, auto&& second) {
                if constexpr (requires { visitor(first, second, contact); }) {
                    visitor(first, second, contact);
                } else {
                    visitor(first, second);
                }
            };
            if constexpr (Which == Pairs::ended) {
                call(a, b);
            } else {
                call(*a, *b);
            }
        };
        walk(Which, groups_.choose<A>(group_a), groups_.choose<B>(group_b), &typed,
             [](void* call, void* a, void* b, const BodyContact& contact) {
                 (*static_cast<decltype(typed)*>(call))(static_cast<A*>(a), static_cast<B*>(b), contact);
             });
    }

    template <class T>
    void visit_crushed(const void* group, auto& visitor) const {
        for (const BodyId id : crushed_among(groups_.choose<T>(group))) {
            const detail::BodyOwner owner = find(id);
            if (!owner.body || owner.body->mask == 0) continue;
            T& value = *static_cast<T*>(owner.value);
            const Id<std::remove_const_t<T>> typed{id.index, id.generation};
            if constexpr (requires { visitor(value, typed); }) {
                visitor(value, typed);
            } else {
                visitor(value);
            }
        }
    }

    [[nodiscard]] detail::BodyOwner find(BodyId id) const;
    [[nodiscard]] std::vector<BodyId> crushed_among(std::uint64_t chosen) const;
    void walk(Pairs which, std::uint64_t first, std::uint64_t second, void* visitor, Call call) const;

    std::span<const BodyContact> pairs_;
    detail::BodyGroups groups_;
    const detail::RigidState* rigid_ = nullptr;
    decltype(&detail::list_contacts) list_ = nullptr;
};

inline ContactView Contacts::view_of(detail::BodyGroups groups) const { return {pairs_, std::move(groups)}; }

template <class... Groups>
ContactView Contacts::step(const Step& time, Groups&... groups) {
    static_assert(!(std::is_same_v<Groups, const Joints> || ...), "step() writes to a Joints; do not pass it as const");
    detail::BodyGroups all_groups = detail::BodyGroups::of(groups...);
    if constexpr (((detail::rigid_use<Groups>() == detail::RigidUse::solver) || ...)) {
        advance_rigid(time, all_groups);
        return view_with_rigid(std::move(all_groups));
    } else if constexpr (((detail::rigid_use<Groups>() == detail::RigidUse::solids) || ...)) {
        advance_among_solids(time, all_groups);
    } else {
        advance(time, all_groups);
    }
    return view_of(std::move(all_groups));
}

template <class... Groups>
ContactView Contacts::among(Groups&... groups) const {
    if constexpr (((detail::rigid_use<Groups>() != detail::RigidUse::none) || ...)) {
        return view_with_rigid(detail::BodyGroups::of(groups...));
    } else {
        return view_of(detail::BodyGroups::of(groups...));
    }
}

}  // namespace rondo
