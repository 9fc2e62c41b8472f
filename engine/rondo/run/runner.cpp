#include <rondo/run/runner.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail {

Runner::Runner(World& shown, InputSource& input, std::vector<Watcher*> watchers, RequestSink* requests)
    : shown_(shown), input_(input), watchers_(std::move(watchers)), requests_(requests) {
    last_input_.view = shown.state().seat.view;
    last_input_.assets.language = shown.state().seat.assets.language;
}

Expected<> Runner::tick() {
    World& world = confirmed_ ? *confirmed_ : shown_;
    Expected<InputFrame> input = input_.next_input(world);
    if (!input) return fail(input.error());
    last_input_ = *std::move(input);
    if (auto ticked = confirm(world, last_input_); !ticked) return ticked;
    const Expected<bool> jumped = take_jumps(world);
    if (!jumped) return fail(jumped.error());
    if (guesses_.empty()) return {};

    const bool guessed_right = hash_of(guesses_.front()) == hash_of(last_input_);
    guesses_.erase(guesses_.begin());
    if (guesses_.empty()) {
        shown_ = *std::exchange(confirmed_, {});
    } else if (!guessed_right || *jumped) {
        roll_back();
    }
    return {};
}

Expected<> Runner::confirm(World& world, const InputFrame& input) {
    for (Watcher* watcher : watchers_) {
        if (auto ready = watcher->before_tick(world, input); !ready) return ready;
    }
    world.step(input);
    const ConfirmedTick tick(world, input);
    for (Watcher* watcher : watchers_) {
        if (auto sound = watcher->after_tick(tick); !sound) return sound;
        if (!confirmed_) watcher->on_shown(world);
    }
    return {};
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
    run_ahead();
    for (Watcher* watcher : watchers_) watcher->on_shown(shown_);
}

void Runner::run_ahead() {
    guesses_.push_back(input_.guess_input(shown_, guesses_.empty() ? last_input_ : guesses_.back()));
    shown_.step(guesses_.back());
}

void Runner::roll_back() {
    if (!confirmed_) return;
    shown_ = *confirmed_;
    for (std::size_t left = std::exchange(guesses_, {}).size(); left > 0; --left) run_ahead();
}

void Runner::note_jump() {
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
