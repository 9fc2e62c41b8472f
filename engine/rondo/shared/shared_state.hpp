#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <rondo/assets/held_assets.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/frame/input/input.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/boxed.hpp>

namespace rondo {

/// How long a `t.shared<T>()` lasts. `T` says so with `static constexpr auto shared_for = SharedFor::profile;`.
enum class SharedFor : std::uint8_t {
    run,       ///< Until the program ends. The default.
    profile,   ///< Stored in the data folder's profile.json: progress and high scores.
    settings,  ///< Stored in its settings.json: preferences.
};

namespace detail {

struct SharedReading;

template <class T>
consteval SharedFor lifetime_of() {
    if constexpr (requires { T::shared_for; }) {
        return T::shared_for;
    } else {
        return SharedFor::run;
    }
}

/// One in the list of all the types that this program can ask for as shared values. The list is whole before `main`,
/// so a load can be checked against a type that no tick has asked for yet.
struct SharedType {
    SharedType(const BoxType& its_box, SharedFor its_lifetime) noexcept;

    const BoxType& box;
    SharedFor lifetime;
    const SharedType* next;
};

template <class T>
inline const SharedType shared_type{box_type<T>, lifetime_of<T>()};

/// That list, by name.
[[nodiscard]] std::vector<const SharedType*> known_shared_types();

/// What earlier runs stored: for each lifetime, a record from the names of types to their values.
struct StoredValues {
    Document profile{Document::Kind::record};
    Document settings{Document::Kind::record};
};

/// The shared values as a save holds them.
struct StoredShared {
    struct Value {
        std::string name{};
        SharedFor lifetime = SharedFor::run;
        std::uint64_t hash = 0;
        Blob packed{};
        HeldAssets assets{};
        std::int8_t player = 0;

        /// Its name in a dump: `Progress`, or `Progress(2)` for player 2's.
        [[nodiscard]] std::string label() const;
        [[nodiscard]] bool well_formed() const { return player >= 0 && player < max_players; }
    };

    std::vector<Value> values{};
    Blob profile{};  ///< What earlier runs stored and this one has not asked for, as an encoded document.
    Blob settings{};
    Duration clock_lag{};  ///< How far loads have put the game's clock back in this run.
};

/// The values that outlive scenes, one of each type for each player, made when first asked for.
class SharedState {
public:
    struct Copy {
        const BoxType* box = nullptr;
        Boxed value{};
        int place = 0;  ///< Of its owner among the seat's players.
    };

    /// A value that counts in the hash. It has `value`, or is `packed` as a load left it.
    struct Hashed {
        std::string_view name;
        int player = 0;
        const Boxed* value = nullptr;
        const StoredShared::Value* packed = nullptr;
    };

    /// Why a stored value is not in use, and a default stands in for it.
    enum class Trouble : std::uint8_t { none, damaged, too_new };

    explicit SharedState(std::shared_ptr<const StoredValues> stored = {}) : stored_(std::move(stored)) {}

    template <class T>
    [[nodiscard]] T& get() {
        static_cast<void>(shared_type<T>.next);
        return *static_cast<T*>(get(box_type<T>, lifetime_of<T>(), 0));
    }
    template <class T>
    [[nodiscard]] T& get(int player) {
        return *static_cast<T*>(get(personal<T>(), lifetime_of<T>(), checked_player(player)));
    }
    /// Looking changes nothing: a value that no tick has asked for stays out of the state.
    template <class T>
    [[nodiscard]] const T& get() const {
        static_cast<void>(shared_type<T>.next);
        return *static_cast<const T*>(peek(box_type<T>, lifetime_of<T>(), 0));
    }
    template <class T>
    [[nodiscard]] const T& get(int player) const {
        return *static_cast<const T*>(peek(personal<T>(), lifetime_of<T>(), checked_player(player)));
    }

    /// What a tick that first asked for this value would find. It logs nothing.
    [[nodiscard]] Boxed first_value(const SharedType& type, int player) const;

    /// As `get`, for a type that is known only as the program runs.
    [[nodiscard]] const void* peek(const SharedType& type, int player) const {
        return peek(type.box, type.lifetime, player);
    }
    /// Likewise, to set it.
    void set(const SharedType& type, int player, const Boxed& value) {
        type.box.assign(get(type.box, type.lifetime, player), value.get());
    }

    /// Of all but the settings, which are the seat's.
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;
    /// Changes when `copy_of` would.
    [[nodiscard]] std::uint64_t hash(SharedFor lifetime) const;
    /// The values of a lifetime that a tick has asked for: all that can differ from what is stored. They are as a seat
    /// with these players stores them: of the profiles only theirs, and all by `stored_time`.
    [[nodiscard]] std::vector<Copy> copy_of(SharedFor lifetime, std::span<const int> own = every_player) const;
    /// A time of the game's clock on that of the profile or the settings; see stored_clock.hpp.
    [[nodiscard]] Duration stored_time(SharedFor lifetime, Duration game_time) const;
    /// The worst that has been met in the profile or the settings so far.
    [[nodiscard]] Trouble trouble() const;
    /// Whether each value that is stored there reads as it does here.
    [[nodiscard]] bool agrees_with(const StoredValues& stored) const;
    [[nodiscard]] bool holds_unmanaged() const;
    /// Visits each value that a tick has asked for.
    void each(Callback<const Boxed&> visit) const;
    /// Visits all but the settings.
    void each_hashed(Callback<const Hashed&> visit) const;

    [[nodiscard]] Expected<StoredShared> store(const Pak& pak = {}) const;
    /// A value's type is not known until the game asks for it, so it stays packed until then.
    [[nodiscard]] static Expected<SharedState> restore(StoredShared whole, const Pak& pak = {});
    /// Tries the values that `restore` left packed against today's types, and gives what they lose. With `run_only`,
    /// those of the profile and the settings are passed over. `running` says which type a name means, if two have it.
    [[nodiscard]] Expected<Losses> vet(const SharedState& running, bool run_only);
    /// Takes the profile and the settings from `other`, so that going back to an old state never takes them back.
    /// The game's clock is `later` here than there, and their timers have as long to run as they had.
    void keep_stored_from(const SharedState& other, Duration later);

    /// Lets `change` set each moment of a clock in the profile and the settings.
    void change_stored_instants(Callback<Instant&> change);

    /// A copy with only the settings, for local scenes to edit.
    [[nodiscard]] SharedState settings() const;
    /// The settings that have been asked for here, and that `other` has otherwise.
    [[nodiscard]] std::vector<SettingChange> settings_changed_from(const SharedState& other) const;
    /// Makes such changes. One that this build cannot read is passed over.
    void change_settings(const std::vector<SettingChange>& changes);
    /// Takes in the profiles that players bring, at this time of the game's clock. What cannot be read is a default.
    void bring_profiles(const std::vector<BroughtValue>& values, Duration now);

private:
    struct Entry {
        Boxed value;
        SharedFor lifetime = SharedFor::run;
        std::optional<StoredShared::Value> waiting{};  // in the place of `value`
        const BoxType* box = nullptr;
        Trouble trouble = Trouble::none;
        int player = 0;
        bool timed = false;  // whether it is stored, and can hold a moment of a clock
        bool unmanaged = false;

        [[nodiscard]] std::string_view name() const;
        [[nodiscard]] std::uint64_t hash() const;
    };

    template <class T>
    static const BoxType& personal() {
        static_assert(lifetime_of<T>() != SharedFor::settings,
                      "Rondo: the settings are the machine's, and not a player's. Keep what is one player's own in a "
                      "value of SharedFor::profile.");
        static_cast<void>(shared_type<T>.next);
        return box_type<T>;
    }

    void* get(const BoxType& box, SharedFor lifetime, int player);
    [[nodiscard]] const void* peek(const BoxType& box, SharedFor lifetime, int player) const;
    [[nodiscard]] const Entry* find(const BoxType& box, int player) const;
    [[nodiscard]] SharedReading read(const BoxType& box, SharedFor lifetime, int player) const;
    [[nodiscard]] std::size_t waiting_place(const Type& type, int player) const;
    [[nodiscard]] const Document* stored(SharedFor lifetime) const;
    [[nodiscard]] Document never_asked(const Document& record, SharedFor lifetime, int player) const;

    std::shared_ptr<const StoredValues> stored_;
    std::optional<Pak> renames_;  // if the pak has former names
    Duration clock_lag_{};
    std::vector<Entry> entries_;
    mutable std::vector<Entry> peeked_;
};

}  // namespace detail

}  // namespace rondo
