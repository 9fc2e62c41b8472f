#include <algorithm>

#include <rondo/app/engine.hpp>
#include <rondo/app/touch_overlay.hpp>
#include <rondo/scene/asset_groups.hpp>

namespace rondo::detail {
namespace {

constexpr Duration spike_interval = 1_s;
constexpr Duration spike_length = 150_ms;
constexpr Duration hidden_frame = 15_ms;  // often enough that sound does not run dry

// What lies over the bars beside a view takes nothing from it.
SafeInsets insets_of(const ViewFit& fit, Vec2 pixels, const std::array<float, 4>& covered) {
    const Vec2 first = fit.to_view({covered[0], covered[1]}) - fit.view.min();
    const Vec2 last = fit.view.max() - fit.to_view(pixels - Vec2{covered[2], covered[3]});
    SafeInsets insets{first.x, first.y, last.x, last.y};
    for (std::size_t side = 0; side < insets.size(); ++side)
        insets[side] = covered[side] > 0 && insets[side] > 0 ? std::ceil(insets[side]) : 0;
    return insets;
}

}  // namespace

bool Engine::running() const {
    return in_match() ? online_->running() : !closed_ && (has_tick() || inspection_->keeps_window());
}

bool Engine::has_tick() const {
    if (in_match()) return online_->running();
    return runner_->can_tick() && (!flags_.ticks || game_->ticks() < *flags_.ticks);
}

void Engine::post_notices() {
    for (const Notice notice : store_->take_notices()) {
        if (flags_.replay.empty()) notices_.post(notice);
    }
}

Expected<> Engine::frame() {
    if (switches_.lag_spike && last_frame_ - last_spike_ >= spike_interval) {
        last_spike_ = last_frame_;
        platform_->sleep(spike_length);
    }
    packer_.keep_up(*timeline_, size_watch_);  // first, so that it falls on the frame after a keyframe's
    inspection_->begin_frame();
    poll();
    const Duration now = platform_->now();
    const Duration elapsed = now - std::exchange(last_frame_, now);
    fetch_groups();
    if (online_) {
        if (!in_match() && online_->running()) record_edits();  // a match begins from the present
        if (auto played = online_->update(closed_); !played) return played;
        if (in_match()) follow_ticks();
    }
    for (int due = inspection_->ticks_to_run(pacer_.advance(elapsed));
         due > 0 && !closed_ && !waits_ && !in_match() && has_tick(); --due) {
        if (auto ticked = tick(); !ticked) return ticked;
        fetch_groups();
    }

    if (options_.on_frame) {
        const InputFrame input = mappers_.back().latch().take();
        options_.on_frame({game(), Input(input, actions_), elapsed});
    }
    store_->keep_up(now);
    post_notices();
    if (visible_) notices_.pass(std::min(elapsed, options_.max_frame_time));
    inspection_->update();
    if (closed_) timeline_->return_to_present();  // the hash, the screenshot and the saves at exit are all of one tick

    if (!visible_) {
        platform_->sleep(hidden_frame);
        return {};
    }
    if (platform_->surface() == nullptr) return {};
    const float blend = in_match() ? online_->alpha() : waits_ || inspection_->paused() ? 1 : pacer_.alpha();
    const float alpha = switches_.no_blend ? 1 : blend;
    draw(alpha);
    inspection_->draw(draw_list_, alpha);
    return renderer_->present(draw_list_);
}

void Engine::poll() {
    events_.clear();
    platform_->poll(events_);
    inspection_->take_events(events_);
    fit_window();
    const float axis_angle = options_.axis_angle_of ? options_.axis_angle_of(game(), fit_.view) : 0;
    for (platform::InputMapper& mapper : mappers_) {
        mapper.touch().set_shown(shows_touch());
        mapper.set_axis_angle(axis_angle);
    }
    for (const platform::Event& event : events_) {
        for (platform::InputMapper& mapper : mappers_) mapper.handle(event);
        if (std::holds_alternative<platform::FocusLost>(event))
            VirtualInput(latch(), actions_).reply(replies::FocusLost{});
        if (std::holds_alternative<platform::CloseAsked>(event)) closed_ = true;
        if (std::holds_alternative<platform::LayoutChanged>(event)) label_keys();

        const auto* moved = std::get_if<platform::ControlMoved>(&event);
        const InputControl toggle = Keyboard::f11;
        if (moved != nullptr && moved->control == toggle && moved->value > 0 &&
            !std::ranges::contains(actions_.bindings(), toggle, &ControlBinding::control)) {
            store_->preferences.fullscreen = !platform_->window().fullscreen;
            platform_->set_fullscreen(store_->preferences.fullscreen);
            follow_preferences();
        }
    }
    const platform::WindowState window = platform_->window();
    for (platform::InputMapper& mapper : mappers_) {
        mapper.latch().set_fingertip(mapper.touch().fingertip(window.scale / fit_.scale.y));
        mapper.latch().set_insets(insets_of(fit_, pixels_, window.covered));
    }
}

bool Engine::shows_touch() const {
    return timeline_->live() && (!options_.shows_touch || options_.shows_touch(game()));
}

ViewFit Engine::fit_on(Vec2 pixels) const {
    const ScaleMode chosen = runner_ && options_.scale_mode_of ? options_.scale_mode_of(game()) : nullptr;
    return (chosen != nullptr ? chosen : options_.scale_mode)(pixels, options_.size, options_.anchor);
}

void Engine::fit_window() {
    const platform::WindowState window = platform_->window();
    const bool has_area = window.pixels.x > 0 && window.pixels.y > 0;
    visible_ = window.visible && has_area;
    if (has_area) pixels_ = window.pixels;  // a minimised window keeps its view
    fit_ = fit_on(pixels_);
    if (in_match() && !options_.own_view_online && fit_.view != Rect::between({}, Vec2(options_.size)))
        fit_ = scale_modes::letterbox(pixels_, options_.size, options_.anchor);
    for (platform::InputMapper& mapper : mappers_) mapper.set_window(pixels_, inspection_->fitted(fit_));
}

void Engine::label_keys() {
    for (int code = std::to_underlying(Keyboard::a); code <= std::to_underlying(Keyboard::iso_backslash); ++code) {
        actions_.set_key_label(static_cast<Keyboard>(code), platform_->key_label(static_cast<Keyboard>(code)));
    }
    SimulationParts::world(*game_).actions() = actions_;
}

void Engine::drive(std::uint64_t /*tick*/, VirtualInput input) {
    if (options_.before_tick) options_.before_tick(game(), input);
}

// In every frame, whether or not it has a tick, since a download that is not asked for is dropped.
void Engine::fetch_groups() {
    if (!pak_of(world().assets()).is_split()) return;
    // Before any tick, or the game that is being left would act on all that was pressed during the wait.
    if (!undelivered_.empty() && !in_match()) edited_ |= seat_->serve_slots(false);
    pak_of(world().assets()).fetch(awaited_groups(world().state()));
    waits_ =
        timeline_->live() ? !undelivered_.empty() && !in_match() : has_tick() && !timeline_->replay->can_tick(world());
}

Expected<> Engine::tick() {
    record_edits();
    if (timeline_->live()) drive(game_->ticks() + 1, {latch(), actions_});
    if (auto ticked = runner_->tick(); !ticked) return ticked;
    if (!timeline_->live()) std::ignore = seat_->serve_slots(false);
    follow_ticks();
    return {};
}

void Engine::follow_ticks() {
    mappers_.front().admit_early_keys();
    follow_players();
    note_shared();
}

void Engine::follow_players() {
    const int count = in_match() ? static_cast<int>(game().match().players.size()) : local_players(world().state());
    for (platform::InputMapper& mapper : mappers_) mapper.set_local_players(count);
}

void Engine::SoundWatch::on_shown(const World& game) {
    if (!engine.speakers_ || (engine.in_match() && engine.online_->catching_up())) return;
    engine.speakers_->set_bank(game.assets().sounds());
    engine.speakers_->submit(engine.game().sounds());
}

void Engine::note_shared(const World& game) {
    if (stores_shared_ && !(online_ && online_->note_shared(*store_))) store_->note(game.state().shared, game.time());
}

Expected<> Engine::seek(std::uint64_t tick) {
    if (in_match()) return fail("a match cannot seek; play its recording");
    if (&timeline_->present() == &world()) record_edits();
    return timeline_->seek(tick);
}

GameState& Engine::edit() {
    RONDO_ASSERT(timeline_->live(), "a replay cannot be edited; check live() first");
    if (in_match()) return SimulationParts::world(*game_).state();  // the next rollback, or the host's world, undoes it
    if (timeline_->leave_past()) {
        projector_.clear();
    } else if (!edited_) {
        std::ignore = timeline_->recorder->finish(world());
    }
    edited_ = true;
    return SimulationParts::world(*game_).state();
}

// As late as can be, so that dragging a value in the inspector makes one keyframe.
void Engine::record_edits() {
    if (&timeline_->present() != &world()) std::ignore = edit();
    if (std::exchange(edited_, false)) runner_->note_jump();
}

void Engine::draw(float alpha) {
    assets_ = own_assets();
    // A rollback brings back the bindings that an earlier world was shown with.
    if (in_match()) SimulationParts::world(*game_).actions() = actions_;
    if (renderer_) renderer_->set_art(assets_);
    // A replay shows the view that was recorded, whatever the shape of this window.
    ViewFit fit = fit_;
    if (const Rect view = world().state().seat.view;
        (!timeline_->live() || scripted_view_) && view != fit.view && view.w > 0 && view.h > 0) {
        fit = scale_modes::letterbox(pixels_, view.size(), {0.5f, 0.5f});
        fit = {view, fit.scale, fit.origin - view.min() * fit.scale};
    }
    draw_list_.begin(pixels_, inspection_->fitted(fit), options_.background);
    seat_->draw(draw_list_, alpha);
    if (shows_touch()) draw_touch_overlay(draw_list_, assets_, mappers_.front().touch());
    notices_.draw(draw_list_, assets_);
    if (in_match()) online_->draw(draw_list_, assets_);
}

void Engine::suspend() {
    note_shared();
    if (in_match()) {
        // A large save is packed now. Its answer waits for the match's next tick.
        std::ranges::move(store_->take_slot_jobs(true), std::back_inserter(undelivered_));
        return store_->write_now();
    }
    edited_ |= seat_->serve_slots(true);  // so that the last ones can begin at once
    if (timeline_->live() && game_->depth() > 0 && world().why_unmanaged().empty())
        note_shared(seat_->rehearse_close());
    store_->write_now();
}

void Engine::stop_match() {
    if (online_) online_->stop();
}

Expected<> Engine::finish() {
    // Each step is tried, so that a screenshot that cannot be written does not cost the player a high score.
    Expected<> outcome;
    const auto note = [&](const Expected<>& step) {
        if (outcome) outcome = step;
    };

    stop_match();
    inspection_->close();
    draw(1);  // even if nobody will see it, so that a headless run also reports missing sprites
    if (flags_.headless && projector_.waits()) {
        edited_ |= seat_->serve_slots(true);
        draw(1);
    }
    timeline_->return_to_present();
    record_edits();
    note(write_outputs(renderer_.get(), draw_list_));
    note(runner_->finish());
    if (timeline_->live()) {
        if (online_) online_->go_home();
        seat_->close();
    } else {
        SimulationParts::world(*game_).close({});
    }
    note_shared();
    note(store_->flush());
    return outcome;
}

}  // namespace rondo::detail
