#pragma once

#include <map>
#include <string>
#include <vector>

#include <rondo/frame/input/input_latch.hpp>
#include <rondo/replay/projector.hpp>
#include <rondo/store/slot_summary.hpp>

// Serves a game's requests for slots, all but the reading and writing: that is a folder's job, or `MemorySlots`'.
namespace rondo::detail {

/// The longest name of a slot, in bytes.
inline constexpr std::size_t max_slot_name = 64;
/// The largest value that a slot takes. It must fit in one tick's input.
inline constexpr std::size_t max_slot_value = std::size_t{16} << 20;

/// One read or write. If it already has an error, there is nothing to do.
struct SlotJob {
    enum class Verb : std::uint8_t {
        write,
        remove,
        list,
        read_game,
        read_value,
        read_recording,
        read_thumbnail,
        set_aside
    };

    Verb verb = Verb::write;
    std::string slot{};
    const BoxType* type = nullptr;  ///< For `read_value`.
    Blob bytes{};                   ///< To write, which may be deferred; or that were read.
    bool answered = true;           ///< Whether the game hears how it went.
    std::int8_t player = 0;         ///< Whose the answer is.

    std::string path{};  ///< For messages.
    bool found = false;
    std::vector<SlotInfo> slots{};  ///< In order of their names' bytes.
    Thumbnail thumbnail{};
    std::string error{};
    bool misread = false;  ///< Whether this build has refused what was read, or dropped a part of it.

    /// Finishes making its bytes, and says whether it is still without an error.
    [[nodiscard]] bool can_be_done();
};

/// What goes into a slot from outside the world.
class SlotSource {
public:
    virtual ~SlotSource() = default;

    /// The run so far, for playbacks.
    [[nodiscard]] virtual const Recording& recording() const = 0;
    /// The date. Unless a real one is known, the run began as the year 2000 did, so that it is alike each time.
    [[nodiscard]] virtual CalendarTime date(const World& game);
    /// A picture of a game that goes into this slot, if there is a GPU to draw one.
    [[nodiscard]] virtual Thumbnail thumbnail(const World& /*game*/, const std::string& /*slot*/) { return {}; }
};

/// The jobs that some requests ask for. `game` is what they save. `just_recorded` says that nothing has
/// touched the game since its last tick was recorded.
[[nodiscard]] std::vector<SlotJob> slot_jobs_for(std::span<const Request> requests, const World& game,
                                                 SlotSource& source, bool just_recorded = false);
/// The jobs that read what a projector wants.
[[nodiscard]] std::vector<SlotJob> slot_jobs_for(Projector& projector);

/// The groups that the games which these jobs have read must have at once.
[[nodiscard]] std::vector<std::uint64_t> groups_to_deliver(std::span<const SlotJob> jobs);

/// Hands the results of jobs to whoever waits for them. True if that has put another game in the place of `game`.
bool deliver_slot_jobs(std::span<SlotJob> jobs, World& game, InputLatch& input, Projector& projector);

/// Slots that last as long as it does: for a test, and for a run that has no data folder.
class MemorySlots {
public:
    /// Does the jobs in order, and gives them back with their results.
    [[nodiscard]] std::vector<SlotJob> carry_out(std::vector<SlotJob> jobs);

private:
    void carry_out(SlotJob& job);

    std::map<std::string, Blob> slots_;
};

}  // namespace rondo::detail
