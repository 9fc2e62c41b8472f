#include <algorithm>

#include <rondo/app/engine.hpp>

// The engine as what lies beyond its seat.
namespace rondo::detail {

void Engine::choose_language(InputFrame& input) const {
    if (input.assets.language.empty()) input.assets.language = languages_;
}

void Engine::complete(InputFrame& input, const World& game) {
    choose_language(input);
    input.assets.loaded = groups_.take_loaded(game);
}

std::vector<SlotJob> Engine::exchange(std::vector<SlotJob> jobs, bool wait) {
    const Pak& pak = pak_of(world().assets());
    // A load may wait long for its groups, and the page may be closed meanwhile. Until it is over its slot stays as it
    // is, so that a game which deletes what it loads loses nothing.
    std::vector<SlotJob> begun;
    for (SlotJob& job : jobs) {
        if (!std::ranges::contains(loading_slots_, job.slot)) {
            if (pak.is_split() && job.verb == SlotJob::Verb::read_game) loading_slots_.push_back(job.slot);
            begun.push_back(std::move(job));
        } else if (job.answered) {  // the others only rehearse the end of a game that is about to be replaced
            put_off_.push_back(std::move(job));
        }
    }
    store_->add_slot_jobs(std::move(begun));
    for (SlotJob& job : store_->take_slot_jobs(wait || flags_.headless)) undelivered_.push_back(std::move(job));
    // All of them wait, so that the game hears of them in order.
    if (!slot_groups_.ready(pak, [&] { return groups_to_deliver(undelivered_); })) return {};
    jobs = std::exchange(undelivered_, {});

    const std::size_t loading = loading_slots_.size();
    for (const SlotJob& job : jobs) {
        if (job.verb == SlotJob::Verb::read_game) std::erase(loading_slots_, job.slot);
    }
    if (loading_slots_.size() == loading || put_off_.empty()) return jobs;
    for (SlotJob& job : exchange(std::exchange(put_off_, {}), wait)) jobs.push_back(std::move(job));
    return jobs;
}

CalendarTime Engine::date(const World& game) {
    return flags_.headless && flags_.data_dir.empty() ? SlotSource::date(game) : platform_->calendar_time();
}

Thumbnail Engine::thumbnail(const World& game, const std::string& slot) {
    if (!renderer_ || !platform_->window().visible) return photographer_.last_of(slot);
    const LocalScenes& seat = SimulationParts::local(*game_);
    assets_ = seat.assets_of(game);
    return photographer_.take(*renderer_, {game, seat, assets_, options_.background}, slot, platform_->now());
}

void Engine::before_jump(const World& confirmed) {
    if (timeline_->live()) std::ignore = timeline_->recorder->finish(confirmed);
}

void Engine::carry_out(std::span<const Request> requests, bool preferences_changed) {
    if (preferences_changed) follow_preferences();
    const requests::TextEntry* entry = nullptr;
    for (const Request& request : requests) {
        carry_out(request);
        // There is one keyboard, and a secret has it before any plain field.
        const auto* asked = request.as<requests::TextEntry>();
        if (asked != nullptr && (entry == nullptr || entry->secret.empty() || !asked->secret.empty())) entry = asked;
        for (const RequestHandler& handler : options_.handlers)
            handler(request.value, {latch(), actions_, request.player}, latch().secrets(request.player));
    }
    if (mappers_.size() > 1) mappers_.back().latch().follow_secrets(requests);
    platform_->set_text_secret(entry != nullptr && !entry->secret.empty());
    platform_->set_text_entry(entry != nullptr ? inspection_->fitted(fit_).to_pixels(entry->field)
                                               : inspection_->text_field());
    for (platform::InputMapper& mapper : mappers_)
        mapper.set_text_entry(entry != nullptr, entry != nullptr && entry->edit_keys);
}

void Engine::carry_out(const Request& request) {
    if (online_) {
        online_->take(request);
    } else if (request.as<requests::HostMatch>() != nullptr || request.as<requests::JoinMatch>() != nullptr) {
        std::string& trouble = SimulationParts::local(*game_).match.trouble;
        trouble = "this game lists no relay, so it cannot play online here";
        VirtualInput(latch(), actions_).reply(replies::MatchEnded{trouble});
    }
    if (const auto* screen = request.as<requests::Fullscreen>()) platform_->set_fullscreen(screen->on);
    if (const auto* copy = request.as<requests::CopyText>()) platform_->copy_text(copy->text);
    if (request.as<requests::Rebind>() != nullptr || request.as<requests::ResetBindings>() != nullptr) {
        for (platform::InputMapper& mapper : mappers_) mapper.release_all();
    }
    if (const auto* rumble = request.as<requests::Rumble>()) {
        const auto gamepad = mappers_.front().gamepad_of(checked_player(rumble->player));
        if (gamepad) platform_->rumble(*gamepad, clamped(rumble->strength, 0, 1), rumble->length);
    }
}

void Engine::follow_preferences() {
    const Preferences& preferences = store_->preferences;
    seat_->follow_preferences();
    preferences.bind(actions_);
    std::vector<Keyboard> keys;
    for (const ControlBinding& binding : actions_.bindings()) {
        if (const auto* key = std::get_if<Keyboard>(&binding.control)) keys.push_back(*key);
    }
    platform_->claim_keys(keys);
    if (!speakers_) return;
    for (const auto& [bus, level] : preferences.volumes) speakers_->set_volume(bus, clamped(level, 0, 1));
}

}  // namespace rondo::detail
