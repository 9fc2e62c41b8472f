#include <rondo/app/engine.hpp>

namespace rondo::detail {

void Engine::carry_out_requests() {
    if (!session_->live()) return;
    InputLatch& latch = mappers_.front().latch();
    std::optional<Rect> text_field;
    for (const Request& request : game().output().requests) {
        carry_out(request);
        if (const auto* entry = request.as<requests::TextEntry>())
            text_field = inspection_->fitted(fit_).to_pixels(entry->field);
        for (const RequestHandler& handler : options_.handlers)
            handler(request.value, {latch, actions_}, latch.secrets());
    }
    for (platform::InputMapper& mapper : mappers_) mapper.latch().follow_secrets(game().output().requests);
    platform_->set_text_secret(latch.typing_secret());
    platform_->set_text_entry(text_field ? text_field : inspection_->text_field());
    for (platform::InputMapper& mapper : mappers_) mapper.set_text_entry(text_field.has_value());
}

void Engine::carry_out(const Request& request) {
    if (store_->preferences.apply(request)) apply_preferences();
    if (const auto* screen = request.as<requests::Fullscreen>()) platform_->set_fullscreen(screen->on);
    if (request.as<requests::Rebind>() != nullptr || request.as<requests::ResetBindings>() != nullptr) {
        for (platform::InputMapper& mapper : mappers_) mapper.release_all();
    }
    if (const auto* rumble = request.as<requests::Rumble>()) {
        const auto gamepad = mappers_.front().gamepad_of(checked_player(rumble->player));
        if (gamepad) platform_->rumble(*gamepad, clamped(rumble->strength, 0, 1), rumble->length);
    }
}

void Engine::apply_preferences() {
    const Preferences& preferences = store_->preferences;
    preferences.bind(actions_);
    std::vector<Keyboard> keys;
    for (const ControlBinding& binding : actions_.bindings()) {
        if (const auto* key = std::get_if<Keyboard>(&binding.control)) keys.push_back(*key);
    }
    platform_->claim_keys(keys);
    mappers_.front().latch().set_preferences(preferences);
    if (session_) session_->game().actions() = actions_;
    if (!speakers_) return;
    for (const auto& [bus, level] : preferences.volumes) speakers_->set_volume(bus, clamped(level, 0, 1));
}

}  // namespace rondo::detail
