#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rondo/assets/phrase.hpp>
#include <rondo/base/time/calendar_time.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/state/reflect/boxed.hpp>

// A slot is a named place in the player's data folder that holds a game, a value or a recording. `Tick` has a call for
// each request. The answer comes in `t.replies<...>()`, on the next tick or once the disk is done.
namespace rondo {

/// What a slot tells the player of itself, besides its date.
struct SlotOptions {
    Phrase caption{};                     ///< Such as the name of the place. Of up to 4 KiB.
    bool thumbnail = true;                ///< Whether it has a picture of the game, without its transient scenes.
    std::optional<Duration> play_time{};  ///< In the place of the game's own clock.
};

/// A slot as a list of saved games shows it. `Canvas::thumbnail` draws its picture.
struct SlotInfo {
    std::string name{};
    Phrase caption{};
    CalendarTime date{};  ///< When it was stored. It is unknown for a slot of Rondo 0.1.
    Duration play_time{};
    bool has_thumbnail = false;

    /// The play time as "1:07:30".
    [[nodiscard]] std::string play_time_text() const;
};

namespace requests {

/// Stores the whole game as it is at the end of this tick. The answer is a `SlotSaved`.
struct SaveGame {
    std::string slot{};
    SlotOptions options{};
};

/// Puts a stored game in the place of this one. The answer is a `SlotLoaded`, to whichever game is then running.
struct LoadGame {
    std::string slot{};
};

/// Stores one value. The answer is a `SlotSaved`.
struct SaveValue {
    std::string slot{};
    detail::Boxed value{};
    std::vector<Clocks> clocks{};  ///< Of every scene. Timers are stored with the time that they have left.
    SlotOptions options{.thumbnail = false};

    /// The value if it has this type, or null.
    template <class T>
    [[nodiscard]] const T* as() const {
        return value.holds(&detail::type_tag<T>) ? static_cast<const T*>(value.get()) : nullptr;
    }
};

/// Reads a value. The answer is a `SlotLoaded` and, if that has no error, a `SlotValue`.
struct LoadValue {
    std::string slot{};
    const detail::BoxType* type = nullptr;  ///< Of the `SlotValue`.
};

/// Stores the recording of this run, from the end of one tick to the end of another. The answer is a `SlotSaved`.
struct SaveRecording {
    std::string slot{};
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

/// Empties a slot. The answer is a `SlotSaved`.
struct DeleteSlot {
    std::string slot{};
};

/// Asks which slots hold something. The answer is a `SlotList`.
struct ListSlots {};

}  // namespace requests

/// What the engine answers.
namespace replies {

/// How a write to a slot went, or its emptying.
struct SlotSaved {
    std::string slot{};
    std::string error{};  ///< Empty if it reached the disk. If not, the slot holds what it held before.
};

/// How a read of a slot went.
struct SlotLoaded {
    std::string slot{};
    bool found = false;                 ///< Whether the slot holds anything.
    std::string error{};                ///< Empty if it was loaded.
    std::vector<std::string> losses{};  ///< The fields that were defaulted or dropped, a line each.
};

/// The value that `t.load_value<T>` found.
template <class T>
struct SlotValue {
    std::string slot{};
    T value{};
};

/// The slots that hold something.
struct SlotList {
    std::vector<std::string> slots{};  ///< In order of their bytes.
    std::vector<SlotInfo> details{};   ///< Of the same slots, with the newest first.
};

}  // namespace replies

}  // namespace rondo
