#include <rondo/app/engine.hpp>

namespace rondo::detail {

void Engine::carry_out_requests() {
    Preferences& preferences = user_data_.preferences;
    std::optional<Rect> text_field;
    for (const Request& request : game_->output().requests) {
        const std::any* any = &request.value;
        if (const auto* rumble = std::any_cast<requests::Rumble>(any)) {
            const auto gamepad = mappers_.front().gamepad_of(checked_player(rumble->player));
            if (gamepad) platform_->rumble(*gamepad, clamped(rumble->strength, 0, 1), rumble->length);
        } else if (const auto* rebind = std::any_cast<requests::Rebind>(any)) {
            std::erase_if(preferences.bindings, [&](const ControlBinding& old) { return old.rivals(rebind->binding); });
            preferences.bindings.push_back(rebind->binding);
            apply_bindings();
        } else if (std::any_cast<requests::ResetBindings>(any) != nullptr) {
            preferences.bindings.clear();
            apply_bindings();
        } else if (const auto* volume = std::any_cast<requests::Volume>(any)) {
            preferences.volumes[volume->bus] = volume->level;
            if (speakers_) speakers_->set_volume(volume->bus, volume->level);
        } else if (const auto* fullscreen = std::any_cast<requests::Fullscreen>(any)) {
            set_fullscreen(fullscreen->on);
        } else if (const auto* entry = std::any_cast<requests::TextEntry>(any)) {
            text_field = fit_.to_pixels(entry->field);
        }
        for (const RequestHandler& handler : options_.handlers) handler(*any, {mappers_.front().latch(), actions_});
    }
    platform_->set_text_entry(text_field);
    for (platform::InputMapper& mapper : mappers_) mapper.set_text_entry(text_field.has_value());
}

void Engine::apply_bindings() {
    actions_.reset();
    for (const ControlBinding& binding : user_data_.preferences.bindings) {
        // One for an action that this build lacks stays in the file, for a build that has it.
        if (actions_.accepts(binding)) actions_.rebind(binding);
    }
    game_->actions() = actions_;
    for (platform::InputMapper& mapper : mappers_) mapper.release_all();
}

void Engine::set_fullscreen(bool on) {
    user_data_.preferences.fullscreen = on;
    platform_->set_fullscreen(on);
}

}  // namespace rondo::detail
