#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/replay/playback.hpp>
#include <rondo/replay/recording.hpp>
#include <rondo/replay/thumbnail.hpp>

namespace rondo::detail {

class Projector;

/// What drawing a `Playback` takes from outside the state.
struct Screen {
    Projector& projector;
    const Recording& run;
    const World& game;
};

/// The recording in a file among the assets.
[[nodiscard]] Expected<Recording> recording_in(const Catalog& assets, std::string_view file);

/// Runs the recorded games that playbacks show, and holds slots' thumbnails. It is a cache: a copy starts empty, and
/// shows the same.
class Projector {
public:
    /// A thumbnail, ready to draw.
    struct Still {
        std::string slot;
        Vec2i size{};  ///< Zero until it has come, and if the slot has none.
        std::vector<std::uint32_t> pixels{};
    };

    Projector();
    Projector(const Projector& other);
    Projector& operator=(const Projector& other);
    ~Projector();

    /// Adds the picture of this many ticks into the footage. What cannot be shown is logged once.
    void show(const Screen& screen, const Footage& footage, double ticks, DrawList& list);

    /// The slots that it has come to need since the last call. It shows nothing of them until `give`.
    [[nodiscard]] std::vector<std::string> take_wanted();
    [[nodiscard]] bool waits() const { return !wanted_.empty() || !wanted_stills_.empty(); }
    void give(std::string_view slot, const Expected<Recording>& recording);
    /// A slot's thumbnail, or null. The first call asks for it.
    [[nodiscard]] const Still* still_of(std::string_view slot);
    /// As `take_wanted` and `give`, for thumbnails.
    [[nodiscard]] std::vector<std::string> take_wanted_stills() { return std::exchange(wanted_stills_, {}); }
    void give(std::string_view slot, const Thumbnail& thumbnail);
    /// Forgets what it has read from a slot.
    void forget(std::string_view slot);
    /// Forgets all that it has run.
    void clear();

private:
    struct Rerun;

    [[nodiscard]] Rerun& rerun_of(const Screen& screen, const Footage& footage);

    std::vector<std::unique_ptr<Rerun>> reruns_;  // the last was shown last
    std::vector<std::string> wanted_;
    std::vector<Still> stills_;  // likewise
    std::vector<std::string> wanted_stills_;
};

}  // namespace rondo::detail
