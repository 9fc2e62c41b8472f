#include <utility>

#include <rondo/kit/story/sequence_plan.hpp>

namespace rondo::detail {

int SequencePlan::open(Kind kind, int step) {
    parts_.push_back({.kind = kind, .step = step});
    return static_cast<int>(parts_.size()) - 1;
}

void SequencePlan::update(const Step& now, Caller caller) {
    if (!done()) advance(0, {caller, elapsed(now), now.count, false});
}

void SequencePlan::skip(const Step& now, Caller caller) {
    if (done()) return;
    // Time leaps from one step's end to the next, so that steps on parallel tracks take effect in their true order.
    const Duration start = elapsed(now);
    Duration time = start;
    while (!advance(0, {caller, time, now.count, true})) {
        std::optional<Duration> next;
        bool asks = false;
        for (const Part& part : parts_) {
            if (part.kind != Kind::step || part.phase != Phase::playing) continue;
            asks = asks || part.asks;
            if (!next || part.due.value_or(time) < *next) next = part.due.value_or(time);
        }
        if (asks) break;
        if (*next > time) time = *next;
    }
    origin_ = origin_ + (start - time);
}

std::vector<int> SequencePlan::playing() const {
    std::vector<int> steps;
    for (const Part& part : parts_) {
        if (part.kind == Kind::step && part.phase == Phase::playing && !part.passed) steps.push_back(part.step);
    }
    return steps;
}

bool SequencePlan::fits(std::size_t steps) const {
    constexpr std::size_t deepest = 256;
    std::vector<int> ends{static_cast<int>(parts_.size())};  // of the parts that are open
    for (int place = 0; const Part& part : parts_) {
        while (ends.back() <= place) ends.pop_back();
        ++place;
        if (part.end < place || part.end > ends.back() || ends.size() > deepest || part.kind > Kind::branch)
            return false;
        if (part.kind == Kind::step && (part.end > place || std::cmp_greater_equal(part.step, steps) || part.step < 0))
            return false;
        if (part.kind == Kind::branch && part.end == place) return false;
        ends.push_back(part.end);
    }
    return true;
}

Duration SequencePlan::elapsed(const Clocks& now) {
    if (!origin_.is_set()) origin_ = now.now();
    return now.since(origin_);
}

// Takes a part as far as it goes in this pass, and says whether it is done.
bool SequencePlan::advance(int place, const Pass& pass) {
    Part& part = parts_[place];
    if (part.phase == Phase::done) return true;
    bool done = true;
    if (part.kind == Kind::step) {
        done = advance_step(part, pass);
    } else if (part.kind == Kind::branch) {
        done = advance_branch(place, pass);
    } else {
        for (int inner = place + 1; inner < part.end; inner = parts_[inner].end) {
            done = advance(inner, pass) && done;
            if (!done && part.kind == Kind::in_order) break;
        }
    }
    part.phase = done ? Phase::done : Phase::playing;
    return done;
}

bool SequencePlan::advance_step(Part& part, const Pass& pass) {
    const auto call = [&](Hook hook) {
        if (part.passed) return Report{};
        const Report report = pass.caller.call(pass.caller.context, part.step, hook);
        if (report.answer) part.answer = report.answer;
        return report;
    };

    bool done = false;
    if (part.phase == Phase::waiting) {
        // It first updates on the next tick, so that the press which ended the step before does not end it too.
        const Report report = call(pass.skipping ? Hook::start_in_skip : Hook::start);
        if (report.length) part.due = pass.now + *report.length;
        part.started = pass.tick;
        part.asks = report.asks;
        part.passed = report.passed;
        done = report.done || (part.passed && !part.due);
    } else if (pass.skipping) {
        done = !part.asks && !part.due;
    } else if (part.started != pass.tick) {
        done = call(Hook::update).done;
    }
    done = done || (part.due && *part.due <= pass.now);
    if (done) call(Hook::finish);
    return done;
}

bool SequencePlan::advance_branch(int place, const Pass& pass) {
    if (!advance(place + 1, pass)) return false;
    const Part& question = parts_[place + 1];
    RONDO_ASSERT(question.answer, "a branch began with something that chose nothing; give it a step that has choose()");
    const int answer = *question.answer;
    int ways = 0;
    for (int way = question.end; way < parts_[place].end; way = parts_[way].end) {
        if (ways++ == answer) return advance(way, pass);
    }
    RONDO_ASSERT(false, "a step chose way {} of a branch that has {}; count from 0, and give each answer a way", answer,
                 ways);
    return true;
}

}  // namespace rondo::detail
