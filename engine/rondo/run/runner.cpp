#include <algorithm>

#include <rondo/run/runner.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail {

Runner::Runner(World& shown, InputSource& input, std::vector<Watcher*> watchers, RequestSink* requests)
    : shown_(shown), input_(input), watchers_(std::move(watchers)), requests_(requests) {
    last_input_.view = shown.state().seat.view;
    last_input_.assets.language = shown.state().seat.assets.language;
}

Expected<> Runner::tick() {
    Expected<> ticked = confirm_next();
    if (ticked && astray_) roll_back();
    return ticked;
}

Expected<> Runner::confirm_next() {
    World& world = edit_confirmed();
    Expected<InputFrame> input = input_.next_input(world);
    if (!input) return fail(input.error());
    last_input_ = *std::move(input);
    if (!guesses_.empty()) astray_ |= hash_of(guesses_.front()) != hash_of(last_input_);
    if (auto ticked = confirm(world, last_input_); !ticked) return ticked;
    const Expected<bool> jumped = take_jumps(world);
    if (!jumped) return fail(jumped.error());
    if (guesses_.empty()) return {};

    guesses_.erase(guesses_.begin());
    if (settled_ahead_ > 0) --settled_ahead_;
    if (guesses_.empty()) drop_guesses();
    return {};
}

Expected<> Runner::confirm(World& world, const InputFrame& input) {
    for (Watcher* watcher : watchers_) {
        if (auto ready = watcher->before_tick(world, input); !ready) return ready;
    }
    step(world, input, astray_);
    const ConfirmedTick tick(world, input);
    for (Watcher* watcher : watchers_) {
        if (auto sound = watcher->after_tick(tick); !sound) return sound;
        if (!confirmed_) watcher->on_shown(world);
    }
    return {};
}

void Runner::step(World& world, const InputFrame& input, bool again) {
    if (world.finished()) return;
    ++steps_;
    world.step(input);
    if (!again) return;
    for (Watcher* watcher : watchers_) watcher->on_rerun(world);
}

Expected<bool> Runner::take_jumps(World& world) {
    const bool loaded = requests_ != nullptr && requests_->carry_out(world);
    return input_.take_jump(world).transform([&](bool jumped) {
        if (loaded || jumped) note_jump();
        return loaded || jumped;
    });
}

Expected<> Runner::run_to(std::uint64_t last) {
    Expected<> outcome;
    while (outcome && confirmed().ticks() < last && can_tick()) outcome = tick();
    return outcome;
}

void Runner::predict() {
    if (shown_.finished()) return;
    if (!confirmed_) confirmed_ = shown_;
    run_ahead(false);
    for (Watcher* watcher : watchers_) watcher->on_shown(shown_);
}

void Runner::run_ahead(bool again) {
    guesses_.push_back(input_.guess_input(shown_, guesses_.empty() ? last_input_ : guesses_.back()));
    step(shown_, guesses_.back(), again);
}

void Runner::roll_back() {
    if (!confirmed_) return;
    shown_ = *confirmed_;
    astray_ = false;
    settled_ahead_ = 0;
    for (std::size_t left = std::exchange(guesses_, {}).size(); left > 0; --left) run_ahead(true);
}

int Runner::revise(std::span<const InputFrame> guesses, int sure) {
    const std::size_t ahead = guesses_.size();
    std::size_t right = 0;
    while (!astray_ && right < ahead && hash_of(guesses_[right]) == hash_of(guesses[right])) ++right;
    std::ranges::copy(guesses.subspan(right, ahead - right), guesses_.begin() + static_cast<std::ptrdiff_t>(right));
    astray_ = false;

    const std::size_t settle = std::min(static_cast<std::size_t>(sure), ahead);
    const bool unsettled = right < settled_ahead_;
    if (unsettled) settled_ahead_ = 0;
    if (settled_ahead_ == 0 && settle > 0) settled_ = *confirmed_;
    for (; settled_ahead_ < settle; ++settled_ahead_)
        step(*settled_, guesses_[settled_ahead_], settled_ahead_ >= right);
    if (right == ahead) return 0;

    shown_ = settled_ahead_ > 0 ? *settled_ : *confirmed_;
    for (std::size_t next = settled_ahead_; next < ahead; ++next) step(shown_, guesses_[next], next >= right);
    return static_cast<int>(unsettled ? ahead : ahead - std::min(right, settled_ahead_));
}

void Runner::drop_guesses() {
    if (confirmed_) shown_ = *std::exchange(confirmed_, {});
    guesses_.clear();
    astray_ = false;
    settled_ahead_ = 0;
}

void Runner::note_jump() {
    astray_ = !guesses_.empty();
    for (Watcher* watcher : watchers_) watcher->on_jump(confirmed());
}

Expected<> Runner::finish() {
    Expected<> verdict;
    for (Watcher* watcher : watchers_) {
        if (const Expected<> own = watcher->finish(confirmed()); verdict) verdict = own;
    }
    return verdict;
}

}  // namespace rondo::detail
