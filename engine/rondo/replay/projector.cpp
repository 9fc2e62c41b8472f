#include <algorithm>
#include <cmath>

#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/projector.hpp>
#include <rondo/replay/replayer.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t most_reruns = 4;
constexpr std::size_t most_stills = 64;

}  // namespace

struct Projector::Rerun {
    Footage footage;
    World game;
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
    std::erase_if(stills_, [&](const Still& still) { return still.slot == slot; });
    std::erase_if(reruns_, [&](const auto& rerun) {
        return rerun->footage.source == Footage::Source::slot && rerun->footage.name == slot;
    });
}

void Projector::clear() {
    reruns_.clear();
    stills_.clear();
}

Projector::Rerun& Projector::rerun_of(const Screen& screen, const Footage& footage) {
    const auto found = std::ranges::find_if(reruns_, [&](const auto& rerun) { return rerun->footage == footage; });
    if (found != reruns_.end()) {
        std::rotate(found, found + 1, reruns_.end());
        return *reruns_.back();
    }
    if (reruns_.size() == most_reruns) reruns_.erase(reruns_.begin());
    Rerun& rerun = *reruns_.emplace_back(std::make_unique<Rerun>(footage, screen.game.blank()));
    if (footage.source == Footage::Source::asset) rerun.load(recording_in(screen.game.assets(), footage.name));
    if (footage.source == Footage::Source::slot) wanted_.push_back(footage.name);
    return rerun;
}

void Projector::show(const Screen& screen, const Footage& footage, double ticks, DrawList& list) {
    if (footage.source == Footage::Source::run && footage.loaded_at != screen.game.state().record.loaded_at) return;
    Rerun& rerun = rerun_of(screen, footage);
    if (rerun.spoilt || (footage.source != Footage::Source::run && !rerun.recording)) return;

    const double whole_ticks = std::ceil(ticks);
    const std::uint64_t tick = footage.first + static_cast<std::uint64_t>(whole_ticks);
    const auto there = rerun.replayer.seek(rerun.recording ? *rerun.recording : screen.run, rerun.game, tick);
    if (!there) return rerun.spoil(there.error());
    // With no screen of its own, so a recording that shows itself goes no deeper.
    const float alpha = rerun.game.ticks() == tick ? static_cast<float>(1 - (whole_ticks - ticks)) : 1;
    draw_scenes(rerun.game.state(), rerun.game.canvas_context(screen.game.assets(), list, nullptr),
                rerun.game.moment(alpha));
}

std::vector<std::string> Projector::take_wanted() { return std::exchange(wanted_, {}); }

void Projector::give(std::string_view slot, const Expected<Recording>& recording) {
    for (const auto& rerun : reruns_) {
        if (rerun->footage.source == Footage::Source::slot && rerun->footage.name == slot && !rerun->recording)
            rerun->load(recording);
    }
}

const Projector::Still* Projector::still_of(std::string_view slot) {
    if (const auto found = std::ranges::find(stills_, slot, &Still::slot); found != stills_.end()) {
        std::rotate(found, found + 1, stills_.end());
        return stills_.back().pixels.empty() ? nullptr : &stills_.back();
    }
    if (stills_.size() == most_stills) stills_.erase(stills_.begin());
    stills_.push_back({std::string(slot)});
    wanted_stills_.emplace_back(slot);
    return nullptr;
}

void Projector::give(std::string_view slot, const Thumbnail& thumbnail) {
    const auto still = std::ranges::find(stills_, slot, &Still::slot);
    if (still == stills_.end()) return;
    const ByteView bytes = thumbnail.pixels.bytes();
    still->size = thumbnail.size;
    still->pixels.assign(bytes.size() / 3, 0xFF000000);
    for (std::size_t at = 0; at < bytes.size(); ++at)
        still->pixels[at / 3] |= std::to_integer<std::uint32_t>(bytes[at]) << (at % 3 * 8);
}

}  // namespace rondo::detail
