#include <rondo/net/tick_log.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t most_loaded_bytes = std::size_t{32} << 20;

}  // namespace

void TickLog::begin_at(TickNumber tick, Lineup lineup) {
    confirmed_ = tick;
    lineup_ = std::move(lineup);
    open_.erase(open_.begin(), open_.upper_bound(tick));
    past_.clear();
    term_before_past_ = lineup_.term;
    loaded_bytes_ = 0;
}

void TickLog::forget_host() {
    for (auto& [tick, known] : open_) known = {.heard = {.seats = std::move(known.heard.seats)}};
}

void TickLog::forget_controls(TickNumber last_kept) {
    for (auto later = open_.upper_bound(last_kept); later != open_.end(); ++later) later->second.heard.seats.clear();
}

void TickLog::hear(TickNumber tick, SeatId seat, const Controls& controls) {
    TickRecord& heard = open_[tick].heard;
    if (heard.controls_of(seat) == nullptr && heard.seats.size() < 2 * Transport::max_seats)
        heard.seats.push_back({seat, controls});
}

bool TickLog::has_controls(TickNumber tick, SeatId seat) const {
    const auto known = open_.find(tick);
    return known != open_.end() && known->second.heard.controls_of(seat) != nullptr;
}

TickLog::Forecast TickLog::forecast(std::size_t ticks) const {
    Forecast ahead;
    ahead.frames.reserve(ticks);
    Lineup lineup = lineup_;
    const Open nothing;
    for (std::size_t done = 0; done < ticks; ++done) {
        const auto found = open_.find(confirmed_ + done + 1);
        const Open& known = found != open_.end() ? found->second : nothing;
        std::vector<SeatId> missing;
        ahead.frames.push_back(play_record(lineup, known.final ? *known.final : known.heard, missing));
        if (std::cmp_less(ahead.sure, done)) continue;
        if (known.final || (missing.empty() && known.ruled == (known.heard.ruling != nullptr))) {
            ahead.sure += 1;
        } else {
            ahead.awaited = std::move(missing);
        }
    }
    for (const Member& member : lineup.members) ahead.members.push_back(member.seat);
    return ahead;
}

std::optional<TickRecord> TickLog::complete(std::shared_ptr<const Ruling> ruling) const {
    const auto known = open_.find(confirmed_ + 1);
    if (known == open_.end()) return {};
    Lineup after{.term = lineup_.term, .members = lineup_.members};
    if (ruling) after.apply(*ruling);
    TickRecord record{std::move(ruling)};
    for (const Member& member : after.members) {
        if (member.away) continue;
        const Controls* controls = known->second.heard.controls_of(member.seat);
        if (controls == nullptr) return {};
        record.seats.push_back({member.seat, *controls});
    }
    return record;
}

std::optional<TickRecord> TickLog::next_confirmed() const {
    const auto found = open_.find(confirmed_ + 1);
    if (found == open_.end()) return {};
    const Open& known = found->second;
    if (known.final) return known.final;
    if (!known.as_announced || known.ruled != (known.heard.ruling != nullptr)) return {};
    return complete(known.heard.ruling);
}

InputFrame TickLog::confirm(TickRecord record) {
    std::vector<SeatId> missing;
    InputFrame input = play_record(lineup_, record, missing);
    open_.erase(++confirmed_);
    if (record.ruling) loaded_bytes_ += record.ruling->world.size();
    past_.push_back({std::move(record), lineup_.term});
    while (past_.size() > memory_ || (loaded_bytes_ > most_loaded_bytes && past_.size() > 1)) forget_oldest();
    return input;
}

void TickLog::forget_oldest() {
    if (const auto& ruling = past_.front().record.ruling) loaded_bytes_ -= ruling->world.size();
    term_before_past_ = past_.front().term;
    past_.pop_front();
}

void TickLog::note_load(Blob world) {
    std::shared_ptr<const Ruling>& ruling = past_.back().record.ruling;
    Ruling amended = ruling ? *ruling : Ruling();
    loaded_bytes_ += world.size();
    amended.world = std::move(world);
    ruling = std::make_shared<const Ruling>(std::move(amended));
}

const TickLog::Past* TickLog::past(TickNumber tick) const {
    if (tick > confirmed_ || confirmed_ - tick >= past_.size()) return nullptr;
    return &past_[past_.size() - 1 - static_cast<std::size_t>(confirmed_ - tick)];
}

const TickRecord* TickLog::record(TickNumber tick) const {
    const Past* found = past(tick);
    return found != nullptr ? &found->record : nullptr;
}

std::optional<std::uint32_t> TickLog::hash(TickNumber tick) const {
    const Past* found = past(tick);
    return found != nullptr ? found->hash : std::nullopt;
}

// A host confirms each tick once, so two logs that agree on who confirmed one agree on it and on all before.
bool TickLog::continues(TickNumber tick, Term term) const {
    if (tick == confirmed_ - past_.size()) return term == term_before_past_;
    const Past* found = past(tick);
    return found != nullptr && found->term == term;
}

}  // namespace rondo::detail
