#include <algorithm>
#include <cmath>

#include <rondo/replay/projector.hpp>
#include <rondo/replay/recording_format.hpp>
#include <rondo/replay/replayer.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t most_reels = 4;

}  // namespace

struct Projector::Reel {
    Footage footage;
    Simulation game;
    std::optional<Recording> recording{};  // unless it is this run's
    Replayer replayer{};
    bool spoilt = false;

    void spoil(const Error& error) {
        log_line("warning: a playback shows nothing: {}", error.message);
        spoilt = true;
    }
    void load(const Expected<Recording>& read) {
        if (!read) return spoil(read.error());
        recording = *read;
    }
};

Expected<Recording> recording_in(const Catalog& assets, std::string_view file) {
    const auto bytes = assets.file(file);
    if (!bytes) return fail("there is no recording assets/{}; make one with --record", file);
    return read_recording(*bytes, format_text("assets/{}", file));
}

Projector::Projector() = default;
Projector::Projector(const Projector& /*other*/) {}
Projector::~Projector() = default;

Projector& Projector::operator=(const Projector& other) {
    if (this != &other) clear();
    return *this;
}

void Projector::forget(std::string_view slot) {
    std::erase_if(reels_, [&](const auto& reel) {
        return reel->footage.source == Footage::Source::slot && reel->footage.name == slot;
    });
}

void Projector::clear() { reels_.clear(); }

Projector::Reel& Projector::reel_for(const Screen& screen, const Footage& footage) {
    const auto found = std::ranges::find_if(reels_, [&](const auto& reel) { return reel->footage == footage; });
    if (found != reels_.end()) {
        std::rotate(found, found + 1, reels_.end());
        return *reels_.back();
    }
    if (reels_.size() == most_reels) reels_.erase(reels_.begin());
    Reel& reel = *reels_.emplace_back(std::make_unique<Reel>(footage, screen.game.blank()));
    if (footage.source == Footage::Source::asset) reel.load(recording_in(screen.game.assets(), footage.name));
    if (footage.source == Footage::Source::slot) wanted_.push_back(footage.name);
    return reel;
}

void Projector::show(const Screen& screen, const Footage& footage, double ticks, DrawList& list) {
    if (footage.source == Footage::Source::run && footage.loaded_at != screen.game.state().record.loaded_at) return;
    Reel& reel = reel_for(screen, footage);
    if (reel.spoilt || (footage.source != Footage::Source::run && !reel.recording)) return;

    const double whole_ticks = std::ceil(ticks);
    const std::uint64_t tick = footage.first + static_cast<std::uint64_t>(whole_ticks);
    const auto there = reel.replayer.seek(reel.recording ? *reel.recording : screen.run, reel.game, tick);
    if (!there) return reel.spoil(there.error());
    // With no screen of its own, so a recording that shows itself goes no deeper.
    reel.game.draw_with(screen.game.assets(), list,
                        reel.game.ticks() == tick ? static_cast<float>(1 - (whole_ticks - ticks)) : 1);
}

std::vector<std::string> Projector::take_wanted() { return std::exchange(wanted_, {}); }

void Projector::give(std::string_view slot, const Expected<Recording>& recording) {
    for (const auto& reel : reels_) {
        if (reel->footage.source == Footage::Source::slot && reel->footage.name == slot && !reel->recording)
            reel->load(recording);
    }
}

}  // namespace rondo::detail
