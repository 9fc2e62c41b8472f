#include <algorithm>

#include <rondo/app/engine.hpp>
#include <rondo/app/touch_overlay.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/target.hpp>

namespace rondo::detail {
namespace {

constexpr Duration spike_interval = 1_s;
constexpr Duration spike_length = 150_ms;
constexpr Duration hidden_frame = 15_ms;  // often enough that sound does not run dry

}  // namespace

Engine::Engine(std::unique_ptr<platform::Platform> platform, RunOptions options, Flags flags)
    : options_(std::move(options)),
      flags_(std::move(flags)),
      platform_(std::move(platform)),
      actions_(options_.actions),
      pacer_(options_.tick_rate, options_.max_frame_time),
      pixels_(options_.size) {
    RONDO_ASSERT(options_.size.x > 0 && options_.size.y > 0 && options_.scale_mode != nullptr,
                 "a game needs a design size above zero and a scale mode; mend run's options");
}

Expected<> Engine::start(SceneList scenes, const std::string& pak) {
    open_store();
    if (auto input = start_input(); !input) return input;
    const bool exact = flags_.headless || !flags_.replay.empty();
    auto assets = asset_service_.start(pak, {options_.group_budget, exact, platform_->languages()});
    if (!assets) return fail(assets.error());
    assets_ = *std::move(assets);
    if (auto renderer = start_renderer(); !renderer) return renderer;
    start_sound();

    return start_game(std::move(scenes));
}

Expected<> Engine::start_game(SceneList scenes) {
    if (store_->preferences.fullscreen && !flags_.size) platform_->set_fullscreen(true);
    apply_preferences();
    fit_window();
    InputLatch& latch = mappers_.front().latch();
    session_.emplace(Simulation(std::move(scenes), {options_.tick_rate, options_.actions, assets_}),
                     Session::Surroundings{flags_, options_, *store_, latch});
    if (auto started = session_->start(flags_.seed ? *flags_.seed : platform_->default_seed(),
                                       asset_service_.complete(latch.take()));
        !started)
        return started;

    if (!platform::in_browser) script_.resume(game().ticks(), latch, actions_);
    apply_preferences();  // a save may have brought its own
    label_keys();
    session_->note_shared();
    last_frame_ = platform_->now();
    return {};
}

// A replay brings its own profile, and only reads the folder: for the volumes, and the slots that playbacks show.
void Engine::open_store() {
    DataFolder::Place place{.path = flags_.data_dir, .read_only = !flags_.replay.empty()};
    if (place.path.empty()) {
        place.path = platform_->default_data_folder();
        place.own = true;
        place.required = platform_->surface() != nullptr;
        const std::string games = place.path.substr(0, place.path.find_last_of("/\\", place.path.size() - 2) + 1);
        for (const std::string& id : options_.former_ids)
            place.former.push_back(games + platform::folder_name(id) + '/');
    }
    store_.emplace(place);
    post_notices();
}

void Engine::post_notices() {
    for (const Notice notice : store_->take_notices()) {
        if (flags_.replay.empty()) notices_.post(notice);
    }
}

Expected<> Engine::start_input() {
    for (const ControlBinding& binding : store_->preferences.bindings) {
        if (actions_.accepts(binding)) continue;
        log_line(
            "warning: settings.json: the binding of '{}' is passed over; give it a control, a side if it is an axis, "
            "and one of the actions {}",
            binding.action, actions_.names());
    }
    for (int i = 0; i < (options_.on_frame ? 2 : 1); ++i)
        mappers_.emplace_back(actions_, options_.dead_zone, options_.touch);
    if (platform::in_browser || flags_.script.empty()) return {};
    if (!flags_.replay.empty()) log_line("note: {}: is passed over, since a replay has its own input", flags_.script);

    const auto file = platform::read_file(flags_.script, InputScript::max_size);
    if (!file) return fail(file.error());
    auto script = InputScript::parse(*file, flags_.script, actions_);
    if (!script) return fail(script.error());
    script_ = *std::move(script);
    return {};
}

Expected<> Engine::start_renderer() {
    if (platform_->surface() == nullptr && flags_.screenshot.empty()) return {};
    using render::Backend;
    const Backend backend = flags_.renderer.empty()     ? Backend::automatic
                            : flags_.renderer == "gles" ? Backend::gles
                                                        : Backend::vulkan;
    auto renderer =
        render::Renderer::create(platform_->surface(), assets_, {.backend = backend, .vsync = options_.vsync});
    if (!renderer) return fail(renderer.error());
    renderer_ = *std::move(renderer);
    return {};
}

void Engine::start_sound() {
    captures_.start(assets_.sounds());
    if (auto device = platform_->open_audio()) speakers_.emplace(assets_.sounds(), std::move(device));
}

bool Engine::running() const { return !closed_ && (session_->running() || inspection_->keeps_window()); }

Expected<> Engine::frame() {
    if (switches_.lag_spike && last_frame_ - last_spike_ >= spike_interval) {
        last_spike_ = last_frame_;
        platform_->sleep(spike_length);
    }
    inspection_->begin_frame();
    poll();
    const Duration now = platform_->now();
    const Duration elapsed = now - std::exchange(last_frame_, now);
    for (int due = inspection_->ticks_to_run(pacer_.advance(elapsed)); due > 0 && !closed_ && session_->running();
         --due) {
        if (auto ticked = tick(); !ticked) return ticked;
    }

    if (options_.on_frame) {
        const InputFrame input = mappers_.back().latch().take();
        options_.on_frame({game(), Input(input, actions_), elapsed});
    }
    store_->keep_up(now);
    post_notices();
    if (visible_) notices_.pass(std::min(elapsed, options_.max_frame_time));
    inspection_->update();
    if (closed_) session_->return_to_present();  // the hash, the screenshot and the saves at exit are all of one tick

    if (!visible_) {
        platform_->sleep(hidden_frame);
        return {};
    }
    if (platform_->surface() == nullptr) return {};
    const float alpha = switches_.no_blend || inspection_->paused() ? 1 : pacer_.alpha();
    draw(alpha);
    inspection_->draw(draw_list_, alpha);
    return renderer_->present(draw_list_);
}

void Engine::poll() {
    events_.clear();
    platform_->poll(events_);
    inspection_->take_events(events_);
    fit_window();
    for (platform::InputMapper& mapper : mappers_) mapper.touch().set_shown(shows_touch());
    for (const platform::Event& event : events_) {
        for (platform::InputMapper& mapper : mappers_) mapper.handle(event);
        if (std::holds_alternative<platform::FocusLost>(event))
            VirtualInput(mappers_.front().latch(), actions_).reply(replies::FocusLost{});
        if (std::holds_alternative<platform::CloseAsked>(event)) closed_ = true;
        if (std::holds_alternative<platform::LayoutChanged>(event)) label_keys();

        const auto* moved = std::get_if<platform::ControlMoved>(&event);
        const InputControl toggle = Keyboard::f11;
        if (moved != nullptr && moved->control == toggle && moved->value > 0 &&
            !std::ranges::contains(actions_.bindings(), toggle, &ControlBinding::control)) {
            carry_out({game().ticks(), requests::Fullscreen{!platform_->window().fullscreen}});
        }
    }
    const float point = platform_->window().scale / fit_.scale.y;
    for (platform::InputMapper& mapper : mappers_) mapper.latch().set_fingertip(mapper.touch().fingertip(point));
}

bool Engine::shows_touch() const { return session_->live() && (!options_.shows_touch || options_.shows_touch(game())); }

void Engine::fit_window() {
    const platform::WindowState window = platform_->window();
    const bool has_area = window.pixels.x > 0 && window.pixels.y > 0;
    visible_ = window.visible && has_area;
    if (has_area) pixels_ = window.pixels;  // a minimised window keeps its view
    const ScaleMode chosen = session_ && options_.scale_mode_of ? options_.scale_mode_of(game()) : nullptr;
    fit_ = (chosen != nullptr ? chosen : options_.scale_mode)(pixels_, options_.size, options_.anchor);
    for (platform::InputMapper& mapper : mappers_) mapper.set_window(pixels_, inspection_->fitted(fit_));
}

void Engine::label_keys() {
    for (int code = std::to_underlying(Keyboard::a); code <= std::to_underlying(Keyboard::iso_backslash); ++code) {
        actions_.set_key_label(static_cast<Keyboard>(code), platform_->key_label(static_cast<Keyboard>(code)));
    }
    session_->game().actions() = actions_;
}

Expected<> Engine::tick() {
    InputLatch& latch = mappers_.front().latch();
    if (!platform::in_browser) script_.play(game().ticks() + 1, {latch, actions_});
    if (options_.before_tick && session_->live()) options_.before_tick(game(), {latch, actions_});

    const Duration start = game().time();
    if (auto ticked = session_->tick(asset_service_.complete(latch.take(), game())); !ticked) return ticked;
    if (speakers_) speakers_->set_bank(game().assets().sounds());
    if (speakers_) speakers_->submit(game().sounds());
    captures_.add_tick(game(), game().time() - start);
    carry_out_requests();
    return session_->end_tick();
}

void Engine::draw(float alpha) {
    assets_ = game().assets();
    if (renderer_) renderer_->set_art(assets_);
    // A replay shows the view that was recorded, whatever the shape of this window.
    ViewFit fit = fit_;
    if (const Rect view = game().state().record.view;
        !session_->live() && view != fit.view && view.w > 0 && view.h > 0) {
        fit = scale_modes::letterbox(pixels_, view.size(), {0.5f, 0.5f});
        fit = {view, fit.scale, fit.origin - view.min() * fit.scale};
    }
    draw_list_.begin(pixels_, inspection_->fitted(fit), options_.background);
    session_->draw(draw_list_, alpha);
    if (shows_touch()) draw_touch_overlay(draw_list_, assets_, mappers_.front().touch());
    notices_.draw(draw_list_, assets_);
}

void Engine::suspend() {
    session_->suspend();
    store_->write_now();
}

Expected<> Engine::finish() {
    // Each step is tried, so that a screenshot that cannot be written does not cost the player a high score.
    Expected<> outcome;
    const auto note = [&](const Expected<>& step) {
        if (outcome) outcome = step;
    };

    inspection_->close();
    draw(1);  // even if nobody will see it, so that a headless run also reports missing sprites
    if (session_->fetch_footage()) draw(1);
    note(captures_.write(renderer_.get(), draw_list_));
    note(session_->finish());
    session_->close();
    carry_out_requests();
    session_->note_shared();
    note(store_->flush());
    return outcome;
}

}  // namespace rondo::detail
