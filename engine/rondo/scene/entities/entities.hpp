#pragma once

#include <type_traits>
#include <utility>

#include <rondo/base/containers/pool.hpp>
#include <rondo/state/reflect/names.hpp>

namespace rondo {

/// A scene's field of plain structs, a `Pool` for each kind, which the engine updates and draws without being asked.
///
/// A kind's hooks are all optional: `update(Tick&, Scene&, Id<Kind>)` and `late_update` likewise, without either of the
/// last two if it has no use for them; and `draw(Canvas&, const Scene&) const`, with or without the scene. A member
/// `layer` is the layer that it draws on. An entity first updates on the tick after it was added.
template <class... Kinds>
class Entities {
public:
    /// Adds an entity. No other moves, so this is safe during an update.
    template <class Kind>
    Id<Kind> add(Kind entity) {
        return pool<Kind>().add(std::move(entity));
    }
    /// Removes an entity, and says whether it was there. It stays readable until the end of the tick.
    template <class Kind>
    bool remove(Id<Kind> id) {
        return pool<Kind>().remove(id);
    }
    /// Removes them all.
    void clear() { (pool<Kinds>().clear(), ...); }

    /// The entity, or null if it is gone.
    template <class Kind>
    [[nodiscard]] Kind* find(Id<Kind> id) {
        return pool<Kind>().find(id);
    }
    template <class Kind>
    [[nodiscard]] const Kind* find(Id<Kind> id) const {
        return pool<Kind>().find(id);
    }
    /// How many there are, of all kinds.
    [[nodiscard]] int size() const { return (0 + ... + pool<Kinds>().size()); }

    /// Those of one kind: `for (Enemy& enemy : entities.pool<Enemy>())`.
    template <class Kind>
    [[nodiscard]] Pool<Kind>& pool() {
        static_assert(has<Kind>, "Rondo: add this kind to the scene's Entities<...> list.");
        return pools_;
    }
    template <class Kind>
    [[nodiscard]] const Pool<Kind>& pool() const {
        static_assert(has<Kind>, "Rondo: add this kind to the scene's Entities<...> list.");
        return pools_;
    }

    /// Calls `visit(entity)` or `visit(entity, id)` on every entity, kind by kind.
    void each(auto&& visit) { (pool<Kinds>().each(visit), ...); }
    void each(auto&& visit) const { (pool<Kinds>().each(visit), ...); }

    void reflect(auto& field) { (field(detail::type_name<Kinds>(), pool<Kinds>()), ...); }

private:
    template <class Kind>
    static constexpr bool has = (std::is_same_v<Kind, Kinds> || ...);

    // A std::tuple takes far longer to compile.
    struct Pools : Pool<Kinds>... {};

    Pools pools_;
};

}  // namespace rondo
