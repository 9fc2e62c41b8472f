#include <algorithm>
#include <limits>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/canvas.hpp>
#include <rondo/kit/animation/animator.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {
namespace {

// A tag unrolled into steps, each of which shows one frame. A sheet or a tag that is missing has one step, so that a
// game which waits for its end goes on.
class FrameSequence {
public:
    FrameSequence(const Art& art, AssetId sheet_id, HashedName tag_name, std::optional<int> wanted_plays) {
        using enum detail::PlayOrder;
        int plays = 1;
        bool bounces = false;
        const detail::LoadedSheet* sheet = detail::contents_of(art).sheet(sheet_id);
        if (sheet != nullptr && tag_name.hash == 0) {
            lengths_ = sheet->lengths;
            plays = forever;
        } else if (const detail::SheetTag* tag =
                       sheet != nullptr ? detail::contents_of(art).tag(*sheet, tag_name) : nullptr) {
            first_ = tag->first;
            lengths_ = std::span(sheet->lengths).subspan(tag->first, tag->last - tag->first + 1);
            backwards_ = tag->order == reverse || tag->order == ping_pong_reverse;
            bounces = tag->order >= ping_pong && lengths_.size() > 1;
            plays = tag->plays > 0 ? tag->plays : forever;
        }
        plays = wanted_plays.value_or(plays);
        // A ping-pong shows the frame that it turns at only once.
        const std::int64_t frames = std::ssize(lengths_);
        period_ = bounces ? 2 * frames - 2 : frames;
        if (plays > 0) steps_ = bounces ? 1 + plays * (frames - 1) : plays * frames;
    }

    [[nodiscard]] int first() const { return first_; }
    [[nodiscard]] std::int64_t period() const { return period_; }
    [[nodiscard]] bool over(Duration played) const { return endless_step(played) >= steps_; }
    [[nodiscard]] std::int64_t step(Duration played) const { return std::min(endless_step(played), steps_ - 1); }

    [[nodiscard]] int index(std::int64_t step) const {
        const std::int64_t frames = std::ssize(lengths_);
        const std::int64_t phase = step % period_;
        const std::int64_t along = phase < frames ? phase : period_ - phase;
        return static_cast<int>(backwards_ ? frames - 1 - along : along);
    }

private:
    [[nodiscard]] std::int64_t endless_step(Duration played) const {
        Duration round;
        for (std::int64_t i = 0; i < period_; ++i) round += lengths_[index(i)];
        std::int64_t step = played.flicks / round.flicks * period_;
        for (Duration left = played % round; left >= lengths_[index(step)]; ++step) left -= lengths_[index(step)];
        return step;
    }

    static constexpr Duration stand_in[] = {100_ms};

    std::span<const Duration> lengths_ = stand_in;
    int first_ = 0;
    bool backwards_ = false;
    std::int64_t period_ = 1;
    std::int64_t steps_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace

detail::ArtAtTime::ArtAtTime(const Tick& t) : art(t.assets), now(t) {}
detail::ArtAtTime::ArtAtTime(const Canvas& c) : art(c.assets), now(c) {}

void Animator::play(const Tick& t, HashedName tag, const AnimatorOptions& options) {
    if (tag.hash != tag_.hash()) return restart(t, tag, options);
    if (options.speed == options_.speed && options.clock == options_.clock && options.plays == options_.plays) return;
    played_ = played(t);
    set_options(t, options);
}

void Animator::restart(const Tick& t, HashedName tag, const AnimatorOptions& options) {
    // Only here is the tag's name still known, for the warning if it is missing.
    const detail::LoadedSheet* sheet = detail::contents_of(t.assets).sheet(sheet_);
    if (sheet != nullptr && tag.hash != 0) static_cast<void>(detail::contents_of(t.assets).tag(*sheet, tag));
    tag_ = tag;
    played_ = {};
    asked_ = {};
    set_options(t, options);
}

void Animator::set_options(const Tick& t, const AnimatorOptions& options) {
    RONDO_ASSERT(options.speed >= 0 && options.speed <= 1000,
                 "an animation cannot play at a speed of {}; give 0 to 1000", options.speed);
    RONDO_ASSERT(!options.plays || *options.plays > 0 || *options.plays == forever,
                 "an animation cannot play {} times; give 1 or more, or forever", *options.plays);
    options_ = options;
    since_ = static_cast<const Clocks&>(t).now(options.clock);
}

Duration Animator::played(const Clocks& now) const {
    const Duration lately = since_.is_set() ? now.since(since_) : now.scaled;
    // A picture is of a moment before the last tick's end, and so can be from before the start.
    return std::max(played_ + lately * options_.speed, Duration{});
}

AssetId Animator::frame(detail::ArtAtTime at) const {
    const FrameSequence sequence(at.art, sheet_, tag_, options_.plays);
    return at.art.frame(sheet_, sequence.first() + sequence.index(sequence.step(played(at.now))));
}

int Animator::index(detail::ArtAtTime at) const {
    const FrameSequence sequence(at.art, sheet_, tag_, options_.plays);
    return sequence.index(sequence.step(played(at.now)));
}

std::optional<SpriteSlice> Animator::slice(detail::ArtAtTime at, HashedName name) const {
    const FrameSequence sequence(at.art, sheet_, tag_, options_.plays);
    return at.art.slice(sheet_, name, sequence.first() + sequence.index(sequence.step(played(at.now))));
}

bool Animator::done(detail::ArtAtTime at) const {
    return FrameSequence(at.art, sheet_, tag_, options_.plays).over(played(at.now));
}

bool Animator::reached(const Tick& t, int index) {
    const FrameSequence sequence(t.assets, sheet_, tag_, options_.plays);
    const std::uint32_t tick = static_cast<const Step&>(t).count;
    if (asked_.tick != tick || asked_.to == 0) asked_ = {tick, asked_.to, sequence.step(played(t)) + 1};
    for (std::int64_t step = std::max(asked_.from, asked_.to - sequence.period()); step < asked_.to; ++step) {
        if (sequence.index(step) == index) return true;
    }
    return false;
}

}  // namespace rondo
