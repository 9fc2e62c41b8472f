#include <rondo/run/rollback_check.hpp>
#include <rondo/run/world_difference.hpp>

namespace rondo::detail {

Expected<> RollbackCheck::before_tick(const World& world, const InputFrame& /*input*/) {
    if (const std::string why = world.why_unmanaged(); !why.empty()) return fail("cannot roll back: {}", why);
    if (!runner_) {
        peer_ = world;
        runner_.emplace(*peer_, static_cast<InputSource&>(*this));
        unconfirmed_.clear();
    }
    runner_->predict();
    return {};
}

Expected<> RollbackCheck::after_tick(const ConfirmedTick& tick) {
    if (const std::string why = tick.world.why_unmanaged(); !why.empty()) return fail("cannot roll back: {}", why);
    unconfirmed_.push_back(tick.input);
    runner_->roll_back();
    if (auto same = compare_twin(tick, *peer_, "a rollback of it", hidden_state_remedy); !same) return same;
    return runner_->ticks_ahead() < depth ? Expected<>() : runner_->tick();
}

Expected<InputFrame> RollbackCheck::next_input(const World& /*confirmed*/) {
    InputFrame oldest = std::move(unconfirmed_.front());
    unconfirmed_.erase(unconfirmed_.begin());
    return oldest;
}

InputFrame RollbackCheck::guess_input(const World& /*predicted*/, const InputFrame& last) {
    const auto next = static_cast<std::size_t>(runner_->ticks_ahead());
    return next < unconfirmed_.size() ? unconfirmed_[next] : last.repeated();
}

}  // namespace rondo::detail
